// A report, whose cases are in the page: a line for the head of each, and one for its body.

const lines = byId("data").textContent.split("\n").filter(Boolean);
byId("keys").textContent =
  "This page is for looking. To correct a scan, run sudolens review on its --resume file.";
start({
  heads: () => upTo(lines.length / 2).map((index) => ({ ...JSON.parse(lines[2 * index]), index })),
  body: ({ index }) => JSON.parse(lines[2 * index + 1]),
});
