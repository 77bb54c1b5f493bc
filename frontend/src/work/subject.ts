/** What an editor has open: a leased task, or the edit of a submitted label. The API gives both the same help. */
export type Subject = { lease: number } | { edit: number };

/** Return the start of the subject's routes, and the values of their placeholders. */
export function routeOf(subject: Subject) {
  const id = "lease" in subject ? subject.lease : subject.edit;
  const base = "lease" in subject ? ("/api/leases/{lease_id}" as const) : ("/api/edits/{edit_id}" as const);
  return { base, path: { lease_id: id, edit_id: id } };
}
