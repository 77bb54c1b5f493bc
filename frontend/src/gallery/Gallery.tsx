import "./gallery.css";
import { Anchor, Checkbox, Group, SegmentedControl, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { type Api, api, unwrap } from "../api/client";
import { usePagedQuery } from "../api/hooks";
import { formatCount } from "../i18n/formats";
import { QueryResult, ShowMore } from "../shell/loading";
import { Panel } from "../shell/Panel";
import { useUrlState } from "../shell/urlState";
import { BulkActions } from "./BulkActions";
import { Filters, filtersIn } from "./Filters";
import { t } from "./messages";
import { PhotoCard } from "./PhotoCard";
import { PhotoTable } from "./PhotoTable";
import { PhotoWindow } from "./PhotoWindow";

const BASE = "/api/projects/{project_id}/images";

interface Props {
  projectId: number;
  aside: ReactNode;
  /** Shown above the filters. */
  children: ReactNode;
}

export function Gallery({ projectId, aside, children }: Props) {
  const url = useUrlState();
  const [query, sort] = [filtersIn(url.values), url.values.sort];
  const path = { project_id: projectId };
  const cards = usePagedQuery(["images", projectId, query, sort], (before) =>
    unwrap(api.GET(BASE, { params: { path, query: { ...query, sort, before } } })),
  );
  const total = useQuery({
    queryKey: ["image-count", projectId, query],
    queryFn: () => unwrap(api.GET(`${BASE}/count`, { params: { path, query } })),
  }).data?.count;
  const [checkedIds, setCheckedIds] = useState<number[]>([]);
  /** The filters under which the user chose all that match. */
  const [allOf, setAllOf] = useState<string | null>(null);
  const all = allOf === JSON.stringify(query);
  const shown = cards.data?.map((card) => card.id) ?? [];
  // Leave out checked photos that a filter has since hidden, so that no action applies to them.
  const selected = all ? shown : shown.filter((id) => checkedIds.includes(id));
  const select = (ids: number[]) => {
    setCheckedIds(ids);
    setAllOf(null);
  };
  const count = all ? (total ?? 0) : selected.length;
  const chosenIds = async () =>
    all ? (await unwrap(api.GET(`${BASE}/ids`, { params: { path, query } }))).images : selected;
  const row = (card: Api["Card"]) => ({
    card,
    selected: selected.includes(card.id),
    onToggle: () =>
      select(selected.includes(card.id) ? selected.filter((id) => id !== card.id) : [...selected, card.id]),
    onOpen: () => url.change({ photo: String(card.id) }),
  });

  return (
    <Panel title={t("photos")} aside={aside}>
      {children}
      <Filters {...{ projectId, url }} />
      <Group className="gallery-actions" gap="sm">
        <Checkbox
          label={count ? t("selected", { count: formatCount(count) }) : t("selectAll")}
          checked={count > 0}
          indeterminate={count > 0 && selected.length < shown.length}
          onChange={() => select(count ? [] : shown)}
        />
        {count > 0 && count < (total ?? 0) && (
          <Anchor
            component="button"
            size="sm"
            underline="always"
            onClick={() => setAllOf(JSON.stringify(query))}
          >
            {t("selectMatching", { count: formatCount(total ?? 0) })}
          </Anchor>
        )}
        <BulkActions {...{ projectId, count, chosenIds }} done={() => select([])} />
        <Text size="sm" fw={550} ml="auto">
          {total !== undefined && t("total", { count: formatCount(total) })}
        </Text>
        <SegmentedControl
          size="xs"
          aria-label={t("view")}
          value={url.values.view ?? ""}
          onChange={(view) => url.change({ view })}
          data={[
            { value: "", label: t("grid") },
            { value: "table", label: t("table") },
          ]}
        />
      </Group>
      <QueryResult of={cards}>
        {(rows) =>
          !rows.length ? (
            <Text c="dimmed">{t("none")}</Text>
          ) : url.values.view === "table" ? (
            <PhotoTable rows={rows.map(row)} url={url} />
          ) : (
            <ul className="gallery">
              {rows.map((card) => (
                <PhotoCard key={card.id} {...row(card)} />
              ))}
            </ul>
          )
        }
      </QueryResult>
      <ShowMore of={cards} />
      <PhotoWindow {...{ projectId, url, total }} cards={cards} />
    </Panel>
  );
}
