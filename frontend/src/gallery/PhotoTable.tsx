import { Anchor, Checkbox, Group, Table, UnstyledButton } from "@mantine/core";
import { formatDateTime } from "../i18n/formats";
import { term } from "../i18n/terms";
import type { UrlState } from "../shell/urlState";
import { shortId } from "../work/ShortId";
import { t } from "./messages";
import { PhotoBadges, type PhotoRow } from "./PhotoCard";

export function PhotoTable({ rows, url }: { rows: PhotoRow[]; url: UrlState }) {
  const columns = [...new Set(rows.flatMap(({ card }) => Object.keys(card.columns)))].sort();
  const sort = url.values.sort ?? "-added";
  const sortable = (name: string, label: string) => {
    const order = sort === name ? "ascending" : sort === `-${name}` ? "descending" : undefined;
    const next = order === "ascending" ? `-${name}` : name;
    return (
      <Table.Th key={name} aria-sort={order}>
        <UnstyledButton
          fz="inherit"
          fw="inherit"
          onClick={() => url.change({ sort: next === "-added" ? "" : next })}
        >
          {label} {order && (order === "ascending" ? "↑" : "↓")}
        </UnstyledButton>
      </Table.Th>
    );
  };
  return (
    <Table.ScrollContainer minWidth={720} type="native" tabIndex={0}>
      <Table className="photo-table" highlightOnHover style={{ wordBreak: "keep-all" }}>
        <Table.Thead>
          <Table.Tr>
            {sortable("path", t("path"))}
            <Table.Th>{t("id")}</Table.Th>
            <Table.Th>{t("labels")}</Table.Th>
            {sortable("lines", t("lines"))}
            <Table.Th>{t("split")}</Table.Th>
            {sortable("added", t("added"))}
            {columns.map((name) => sortable(`column:${name}`, name))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map(({ card, selected, onToggle, onOpen }) => (
            <Table.Tr key={card.id}>
              <Table.Td>
                <Group gap="xs" wrap="nowrap">
                  <Checkbox
                    aria-label={t("select", { name: card.path })}
                    checked={selected}
                    onChange={onToggle}
                  />
                  <img src={card.thumbnail} alt="" loading="lazy" />
                  <Anchor
                    component="button"
                    size="sm"
                    ta="left"
                    onClick={onOpen}
                    style={{ overflowWrap: "anywhere" }}
                  >
                    {card.path}
                  </Anchor>
                </Group>
              </Table.Td>
              <Table.Td ff="monospace">{shortId(card.key)}</Table.Td>
              <Table.Td>
                <Group gap={4}>
                  <PhotoBadges card={card} />
                </Group>
              </Table.Td>
              <Table.Td>{card.lines}</Table.Td>
              <Table.Td>{card.split && term(card.split)}</Table.Td>
              <Table.Td>{formatDateTime(card.added_at)}</Table.Td>
              {columns.map((name) => (
                <Table.Td key={name}>{card.columns[name]}</Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Table.ScrollContainer>
  );
}
