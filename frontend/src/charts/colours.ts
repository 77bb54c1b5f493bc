export const COLOURS = ["#168a7d", "#d9730d", "#7c6fe0", "#d6336c", "#4dabf7", "#868e96"];
