// Ranks the results of a search. Sphinx's own order puts every field called `joint` above the section on joints.
const HEADING_BONUS = 20;
const MANUAL_BONUS = 1;

Scorer.score = ([page, , , , score, , kind]) => {
  // The architecture page mentions nearly everything, and is for contributors.
  if (page.startsWith("reference/") || page === "docs/architecture") return score;
  return score + (kind === "title" ? HEADING_BONUS : MANUAL_BONUS);
};
