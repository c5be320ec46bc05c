import { expect, type Request } from '@playwright/test';

/** Only plain fetches of the site's own files, which can carry no note but in a path or a header. */
export function expectNothingSent(requests: readonly Request[], site: string, marker: string) {
  expect(requests).not.toEqual([]);
  for (const request of requests) {
    const { origin, search } = new URL(request.url());
    const sent = [origin, search.replace('?use', ''), request.method(), request.postData()];
    expect(sent).toEqual([new URL(site).origin, '', 'GET', null]);
    expect((request.url() + JSON.stringify(request.headers())).toLowerCase()).not.toContain(marker);
  }
}
