import { Group, Loader, NativeSelect, SimpleGrid, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { type Api, api, unwrap } from "../api/client";
import { formatCount, formatDecimal } from "../i18n/formats";
import { versionName } from "../i18n/terms";
import { ErrorAlert, QueryResult } from "../shell/loading";
import { DataRow, DataTable } from "../shell/Panel";
import { Differences, type VersionPair } from "./Differences";
import { t } from "./messages";
import { formatSigned, LEADS, verdictText } from "./verdicts";

/** Compares any two of the model versions with these numbers, starting with the `first` pair. */
export function SideBySide({ first, numbers }: { first: VersionPair; numbers: number[] }) {
  const [pair, setPair] = useState(first);
  const found = useQuery({
    queryKey: ["comparison", pair],
    queryFn: () =>
      unwrap(
        api.GET("/api/projects/{project_id}/models/{number}/comparison/{rival}", { params: { path: pair } }),
      ),
    // Each request reads some of the photos that are left.
    refetchInterval: ({ state }) => (state.data?.unread ? (state.error ? 5000 : 100) : false),
  });
  return (
    <Stack>
      <SimpleGrid cols={2}>
        {(["number", "rival"] as const).map((side) => (
          <NativeSelect
            key={side}
            label={t(`side_${side}`)}
            value={pair[side]}
            data={numbers.map((number) => ({ value: String(number), label: versionName(number) }))}
            onChange={(event) => setPair({ ...pair, [side]: Number(event.target.value) })}
          />
        ))}
      </SimpleGrid>
      <QueryResult of={found}>
        {(result) =>
          result.unread ? (
            <>
              <Group role="status">
                <Loader size="sm" /> {t("reading", { left: formatCount(result.unread) })}
              </Group>
              <ErrorAlert error={found.error} />
            </>
          ) : (
            <>
              <Text fw={600}>{verdictText({ ...result, version: pair.number, rival: pair.rival })}</Text>
              <ScoreTable pair={pair} result={result} />
              <Differences key={`${pair.number} ${pair.rival}`} pair={pair} />
            </>
          )
        }
      </QueryResult>
    </Stack>
  );
}

const DECISIVE = { full: "end_to_end_f", work: "work_saved", weak: "keywords_read" } as const;
const FURTHER = ["detection_f", "one_minus_ned"] as const;

function ScoreTable({ pair, result }: { pair: VersionPair; result: Api["SideBySide"] }) {
  const { scores, rival_scores: rivals, comparison, verdict } = result;
  const leads = LEADS.flatMap((kind) => (comparison[kind] ? [{ kind, ...comparison[kind] }] : []));
  const row = (name: string, own: number, other: number, strong = false) => {
    const cells = [name, formatDecimal(own), formatDecimal(other), formatSigned(own - other)];
    return <DataRow key={name} cells={cells} strong={strong} />;
  };
  const rows = leads.flatMap(({ kind, candidate, rival }) => [
    row(t(DECISIVE[kind]), candidate, rival, true),
    ...(kind === "full" ? FURTHER.map((name) => row(t(name), scores[name], rivals[name])) : []),
  ]);
  return (
    <Stack gap={4}>
      <DataTable head={[t("score"), versionName(pair.number), versionName(pair.rival), t("lead")]} narrow>
        {rows}
      </DataTable>
      {leads.map(({ kind, photos, won, lost, low, high }) => (
        <Text key={kind} size="sm" px="xs">
          {t(`photos_${kind}`, { won, lost, tied: photos - won - lost })}{" "}
          {verdict !== "too_few" &&
            t(`interval_${kind}`, { low: formatSigned(low), high: formatSigned(high) })}
        </Text>
      ))}
    </Stack>
  );
}
