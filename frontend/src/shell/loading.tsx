import { Alert, Button, Center, Loader } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { term } from "../i18n/terms";

export function ErrorAlert({ error }: { error: Error | string | null | undefined }) {
  if (!error) return null;
  return (
    <Alert color="red" icon={<IconAlertTriangle size={18} />} p="sm" style={{ overflowWrap: "anywhere" }}>
      {typeof error === "string" ? error : error.message}
    </Alert>
  );
}

export function Spinner() {
  return (
    <Center p="xl">
      <Loader role="status" aria-label={term("loading")} />
    </Center>
  );
}

interface QueryState<Data> {
  data: Data | undefined;
  error: Error | null;
}

export function QueryResult<Data>({
  of,
  children,
}: {
  of: QueryState<Data>;
  children: (data: Data) => ReactNode;
}) {
  if (of.data !== undefined) return children(of.data);
  return of.error ? <ErrorAlert error={of.error} /> : <Spinner />;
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
