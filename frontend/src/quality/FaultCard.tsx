import "./quality.css";
import { Anchor, Badge, Group, Modal, Stack, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import type { Api } from "../api/client";
import { Layers } from "../gallery/Layers";
import type { Point } from "../geometry/points";
import { moment } from "../language/formats";
import { faultName, term } from "../language/terms";
import { Excerpt } from "../photo/Excerpt";
import type { Mark } from "../photo/marks";
import { marksByLine } from "../photo/marks";
import { t } from "./words";

const COLOURS = { open: "yellow", upheld: "gray", overturned: "jade" };

export function FaultCard({ found, children }: { found: Api["Feedback"]; children: ReactNode }) {
  const { fault, photo, dispute } = found;
  const [opened, setOpened] = useState(false);
  const marks = marksByLine(found.labels);
  const labelled = marks[fault.line ?? -1];
  const points = labelled?.points ?? (fault.points as Point[] | null);
  const wrong: Mark = {
    text: "",
    caption: labelled ? undefined : faultName("missed"),
    ...labelled,
    points,
    look: "wrong",
  };
  const said = [
    ["labelled", labelled?.illegible ? term("illegible") : labelled?.text],
    ["correctedTo", fault.correction?.text],
    ["remark", fault.remark],
    ["reason", dispute?.reason],
    ["answer", dispute?.answer],
  ] as const;
  return (
    <article className="fault-card">
      <div className="fault-picture">
        {points ? (
          <Excerpt photo={photo} points={points} />
        ) : (
          <img src={photo.url.replace("/file?", "/thumbnail?")} alt="" />
        )}
      </div>
      <Stack gap={4} miw={0}>
        <Group gap="xs">
          <Text fw={650}>{faultName(fault.kind)}</Text>
          {dispute && (
            <Badge variant="light" color={COLOURS[dispute.state]}>
              {t(dispute.state)}
            </Badge>
          )}
          <Text size="sm" c="dimmed">
            {found.reviewer && `${t("by", found)} · `}
            {moment(found.found_at)}
          </Text>
          <Anchor component="button" size="sm" underline="always" onClick={() => setOpened(true)}>
            {t("showPhoto")}
          </Anchor>
        </Group>
        {said.map(([key, text]) => text && <Text key={key}>{t(key, { text })}</Text>)}
        {children}
      </Stack>
      <Modal opened={opened} onClose={() => setOpened(false)} title={faultName(fault.kind)} size={1200}>
        <Layers
          source={photo}
          layers={[{ label: term(found.kind), marks: [wrong, ...marks.filter((mark) => mark !== labelled)] }]}
        />
      </Modal>
    </article>
  );
}
