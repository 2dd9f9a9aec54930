// Small helpers over the document and the network.

/**
 * Finds an element that the page must have.
 * @template {Element} [E=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {E}
 */
export function find(root, selector) {
  const found = root.querySelector(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return /** @type {E} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(string | Node)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Reads JSON from the API, asking again for as long as it says "later".
 * @template T
 * @param {string} url
 * @param {AbortSignal} [signal]
 * @param {() => void} [onWait]
 * @returns {Promise<T>}
 */
export async function fetchPatiently(url, signal, onWait) {
  for (;;) {
    const response = await fetch(url, { signal });
    if (response.status === 200) return response.json();
    if (response.status !== 202 && response.status !== 429) {
      const problem = await response.json().catch(() => ({}));
      throw new Error(problem.detail ?? `the server answered ${response.status}`);
    }
    onWait?.();
    const seconds = Number(response.headers.get("Retry-After")) || 2;
    await new Promise((wake) => setTimeout(wake, seconds * 1000));
  }
}
