/** Asks the site where the player sits. Returns whether there was a table to go to. */
export async function goToSeat(url, go) {
  const { table } = await fetch(url).then((response) => response.json()).catch(() => ({}));
  if (table) go(table);
  return Boolean(table);
}
