import type { Api } from "../api/client";

/** The props of each tab of the project page. */
export interface SectionProps {
  project: Api["Project"];
  user: Api["User"];
}
