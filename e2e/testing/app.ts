import { expect, type FileChooser, type Page, type Request } from '@playwright/test';
import { rememberSpeeds } from './speeds.ts';

const TRAINING = { timeout: 240_000 };

/** The app as a user works it, and a record of what it did meanwhile. */
export class App {
  readonly page: Page;
  /** From the page and its workers. */
  readonly requests: Request[] = [];
  readonly uncaught: Error[] = [];

  constructor(page: Page) {
    this.page = page;
    page.context().on('request', (request) => this.requests.push(request));
    page.on('pageerror', (error) => this.uncaught.push(error));
  }

  button = (name: string) => this.page.getByRole('button', { name, exact: true });
  link = (name: string) => this.page.getByRole('link', { name, exact: true });
  heading = (name: string | RegExp) => this.page.getByRole('heading', { name });
  alert = () => this.page.getByRole('alert');
  device = () => this.page.getByRole('status', { name: 'Device' });
  runs = () => this.page.getByRole('combobox', { name: 'Run' });
  answer = () => this.page.getByRole('region', { name: 'Answer', exact: true });
  note = () => this.page.getByRole('region', { name: 'Chosen note' });
  rows = () => this.page.getByRole('listbox').getByRole('option');
  list = (name: string) =>
    this.page.getByRole('group', { name: 'Show' }).getByRole('button', { name });
  fact = (name: string) =>
    this.page
      .getByRole('table', { name: 'What was read' })
      .getByRole('row')
      .filter({ has: this.page.getByRole('rowheader', { name, exact: true }) })
      .getByRole('cell');

  async go(screen: string) {
    const link = this.page.getByRole('navigation').getByRole('link', { name: screen, exact: true });
    await link.click();
    await expect(link).toHaveAttribute('aria-current', 'page');
  }

  async pick(button: string, files: Parameters<FileChooser['setFiles']>[0]) {
    const chooser = this.page.waitForEvent('filechooser');
    await this.button(button).click();
    await (await chooser).setFiles(files);
  }

  /** Closes the open project, if there is one, and shows where notes are dropped. */
  async newProject() {
    await this.go('Start');
    await this.link('Start from my own notes').click();
    await expect(this.heading('Drop a file or a folder of notes here')).toBeVisible();
  }

  /** For the open project, or for a new one if there is none. */
  async pickNotes(text: string | Uint8Array, name = 'notes.csv') {
    await this.go('Data');
    await this.pick('Choose files', { name, mimeType: 'text/csv', buffer: Buffer.from(text) });
  }

  async addNotes(text: string) {
    await this.pickNotes(text);
    await expect(this.heading(/notes in notes.csv/)).toBeVisible();
    await expect(this.page).toHaveURL(/project=/);
  }

  async paste(text: string) {
    await this.go('Data');
    await this.button('Paste text').click();
    await this.page.getByLabel('Paste your notes').fill(text);
    await this.button('Use this text').click();
  }

  async openDemo() {
    await this.go('Start');
    await this.link('Open the demo').click();
    await expect(this.answer().getByRole('heading')).toBeVisible(TRAINING);
    await this.go('Data');
    await expect(this.heading(/notes in Demo/)).toBeVisible();
  }

  /** Sets fields under "Advanced", by their titles. */
  async configure(settings: Record<string, string | number>) {
    await rememberSpeeds(this.page);
    await this.go('Train');
    const advanced = this.page.locator('details', { hasText: 'Advanced' });
    if ((await advanced.getAttribute('open')) === null) await advanced.locator('summary').click();
    for (const [title, value] of Object.entries(settings)) {
      if (title === 'Method') {
        await advanced.locator(`[type=radio][value="${value}"]`).check();
        continue;
      }
      const field = advanced.getByLabel(title, { exact: true });
      if (await field.evaluate((element) => element.tagName === 'SELECT')) {
        await field.selectOption(String(value));
      } else {
        await field.fill(String(value));
        await field.blur();
      }
    }
  }

  async train(settings: Record<string, string | number> = {}) {
    await this.configure(settings);
    await this.button('Train').click();
    await this.trained();
  }

  async trained() {
    const done = this.heading('Keep or share this model');
    await expect(done.or(this.failure()).first()).toBeVisible(TRAINING);
    expect(await done.isVisible(), (await this.alert().allInnerTexts()).join()).toBe(true);
  }

  /** Any alert but that of a model which could not be stored, which every screen shows. */
  private failure() {
    return this.alert().filter({ hasNotText: 'Try saving again' });
  }

  async predict(note: string) {
    // A kit's page has no steps.
    if (!this.page.url().includes('?use')) await this.go('Use');
    const field = this.page.getByLabel('Note', { exact: true });
    await field.fill(note);
    await this.button('Get the label').click();
    // The field empties once the answer has come.
    const failed = () => this.failure().allInnerTexts();
    await expect
      .poll(async () => (await failed()).length > 0 || !(await field.inputValue()), TRAINING)
      .toBe(true);
    expect(await failed()).toEqual([]);
    await expect(this.note()).toContainText(note);
    const label = this.answer().getByRole('heading');
    const percents = await this.answer()
      .locator('tbody tr')
      .evaluateAll((rows: HTMLTableRowElement[]) =>
        rows.map(({ cells }): [string, number] => [
          cells[0].innerText,
          Number(/[\d.]+/.exec(cells[2].innerText)),
        ]),
      );
    const review = await this.answer().getByText('Needs review').isVisible();
    return { label: await label.innerText(), percents: new Map(percents), review };
  }

  /** Keeps the file that `action` makes the browser download. */
  async saved(action: () => Promise<void>, path: string) {
    const download = this.page.waitForEvent('download', TRAINING);
    await action();
    await (await download).saveAs(path);
  }

  download(path: string) {
    return this.saved(() => this.link('Download the model').first().click(), path);
  }

  engineWorker() {
    return this.page.workers().findLast((worker) => /\/engine-/.test(worker.url()))!;
  }

  projectWorker() {
    return this.page.workers().findLast((worker) => /\/project-/.test(worker.url()))!;
  }

  /** What the security policy has blocked in the page and its two workers since they loaded. */
  async violations() {
    const collect = () => {
      const observer = new ReportingObserver(() => {}, {
        types: ['csp-violation'],
        buffered: true,
      });
      observer.observe();
      return observer.takeRecords().map(({ body }) => JSON.stringify(body));
    };
    return [
      ...(await this.page.evaluate(collect)),
      ...(await this.engineWorker().evaluate(collect)),
      ...(await this.projectWorker().evaluate(collect)),
    ];
  }
}
