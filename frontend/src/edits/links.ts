import type { Api } from "../api/client";

/** Return the props of a link to the editor on a photo's label, which leads back to the page that is shown now. */
export function editLink(projectId: number, kind: Api["NewTaskKind"], photoKey: string, line?: number) {
  const href = `/projects/${projectId}/edit/${kind}/${photoKey}${line === undefined ? "" : `?line=${line}`}`;
  return { href, state: { canGoBack: true } };
}
