import { Alert, Button, Center, Loader } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { term } from "../language/terms";

export function Problem({ error }: { error: Error | string | null | undefined }) {
  if (!error) return null;
  return (
    <Alert color="red" icon={<IconAlertTriangle size={18} />} p="sm" style={{ overflowWrap: "anywhere" }}>
      {typeof error === "string" ? error : error.message}
    </Alert>
  );
}

export function Waiting() {
  return (
    <Center p="xl">
      <Loader role="status" aria-label={term("loading")} />
    </Center>
  );
}

interface Fetched<Data> {
  data: Data | undefined;
  error: Error | null;
}

export function Loaded<Data>({ of, children }: { of: Fetched<Data>; children: (data: Data) => ReactNode }) {
  if (of.data !== undefined) return children(of.data);
  return of.error ? <Problem error={of.error} /> : <Waiting />;
}

export function ShowMore({
  of,
}: {
  of: { hasNextPage: boolean; isFetching: boolean; fetchNextPage(): unknown };
}) {
  if (!of.hasNextPage) return null;
  return (
    <Button variant="default" loading={of.isFetching} onClick={() => of.fetchNextPage()}>
      {term("more")}
    </Button>
  );
}
