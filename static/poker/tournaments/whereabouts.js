/** Asks the site where the player sits. Returns whether there was a page to go to. */
export async function goToSeat(url, go) {
  const { table, results } = await fetch(url).then((response) => response.json()).catch(() => ({}));
  if (table) go(table);
  // A framed table stays where it is, since other tables are being played beside it.
  else if (results && window === top) location.assign(results);
  return Boolean(table || results);
}
