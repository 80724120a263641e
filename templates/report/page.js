/* global document, location, window */
// The page is complete without this script, which adds the filters, the keys and the theme switch.
const cards = [...document.querySelectorAll('.finding')];
const boxes = [...document.querySelectorAll('#filters input')];
const facetsOf = (card) => Object.entries(JSON.parse(card.dataset.facets));
const boxesFor = (name, values) => boxes.filter((box) => box.name === name && values.includes(box.value));

function applyFilters() {
  for (const card of cards) {
    card.hidden = !facetsOf(card).every((facet) => boxesFor(...facet).some((box) => box.checked));
  }
  const shown = cards.filter((card) => !card.hidden).length;
  document.getElementById('shown').textContent = `Showing ${shown} of ${cards.length}`;
}

// A link to a finding works even when the filters hide it.
function reveal(hash) {
  const card = cards.find(({ id }) => `#${id}` === hash);
  if (!card?.hidden) return;
  for (const box of facetsOf(card).flatMap((facet) => boxesFor(...facet))) box.checked = true;
  applyFilters();
  card.focus();
}

function step(event) {
  const direction = { j: 1, k: -1 }[event.key];
  if (!direction || event.ctrlKey || event.metaKey || event.altKey) return;
  const shown = cards.filter((card) => !card.hidden);
  const current = shown.indexOf(document.activeElement.closest('.finding'));
  shown[current < 0 ? 0 : current + direction]?.focus();
}

if (cards.length) {
  const filters = document.getElementById('filters');
  filters.hidden = false;
  filters.addEventListener('change', applyFilters);
  document.addEventListener('keydown', step);
  document.addEventListener('click', ({ target }) => reveal(target.closest('a')?.hash));
  window.addEventListener('hashchange', () => reveal(location.hash));
  applyFilters();
  reveal(location.hash);
}

const theme = document.getElementById('theme');
theme.parentElement.hidden = false;
theme.addEventListener('change', () => (document.documentElement.style.colorScheme = theme.value));
