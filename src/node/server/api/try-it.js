/** Runs in the server's page: lists the models, and sends the form. The token is stored nowhere. */
export {};

const form = document.querySelector('form');
const { token, model, request } = form.elements;
const [status, answer] = ['[role=status]', 'pre'].map((each) => form.querySelector(each));

async function call(path, options = {}) {
  const headers = { 'Content-Type': 'application/json' };
  if (token.value) headers.Authorization = `Bearer ${token.value.trim()}`;
  try {
    const response = await fetch(path, { ...options, headers });
    return { code: response.status, body: await response.json() };
  } catch {
    return {
      code: 'No answer',
      body: { error: 'Check the token, and that the server is running.' },
    };
  }
}

async function listModels() {
  const sent = token.value;
  const { code, body } = await call('v1/models');
  if (sent !== token.value) return;
  if (code === 401) token.parentElement.hidden = false;
  status.textContent = code === 401 ? "Enter the server's token." : (body.error ?? '');
  const options = body.models?.map(({ name, task }) => new Option(`${name} (${task})`, name));
  model.replaceChildren(...(options ?? []));
}

token.addEventListener('input', listModels);
form.addEventListener('submit', async (event) => {
  event.preventDefault();
  status.textContent = 'Waiting for the answer…';
  const started = performance.now();
  const path = `v1/models/${encodeURIComponent(model.value)}/predict`;
  const { code, body } = await call(path, { method: 'POST', body: request.value });
  status.textContent = `${code}, in ${Math.round(performance.now() - started)} ms`;
  answer.textContent = JSON.stringify(body, undefined, 2);
});
await listModels();
