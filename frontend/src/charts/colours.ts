export const COLOURS = ["#0b6b63", "#d9730d", "#5b4bc4", "#c2255c", "#4dabf7", "#868e96"];
