import "./quality.css";
import { Anchor, Badge, Group, Modal, Stack, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import type { Api } from "../api/client";
import { useFieldSet } from "../fields/definitions";
import { ValueChips } from "../fields/ValueChips";
import { LabelViewer } from "../gallery/LabelViewer";
import type { Point } from "../geometry/points";
import { formatDateTime } from "../i18n/formats";
import { faultName, term } from "../i18n/terms";
import { ContextCrop } from "../photo/ContextCrop";
import type { Shape } from "../photo/shapes";
import { shapesByLine } from "../photo/shapes";
import { t } from "./messages";

const COLOURS = { open: "yellow", upheld: "gray", overturned: "jade" };

export function FaultCard({ feedback, children }: { feedback: Api["Feedback"]; children: ReactNode }) {
  const { fault, photo, dispute } = feedback;
  const [opened, setOpened] = useState(false);
  const shapes = shapesByLine(feedback.labels);
  const labelled = shapes[fault.line ?? -1];
  const points = labelled?.points ?? (fault.points as Point[] | null);
  const wrong: Shape = {
    text: "",
    caption: labelled ? undefined : faultName(fault.kind),
    ...labelled,
    points,
    appearance: "wrong",
  };
  const fieldSet = useFieldSet();
  const described = labelled ?? { fields: feedback.labels.photo_fields };
  const remarks = [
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
          <ContextCrop photo={photo} points={points} />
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
            {feedback.reviewer && `${t("by", feedback)} · `}
            {formatDateTime(feedback.found_at)}
          </Text>
          <Anchor component="button" size="sm" underline="always" onClick={() => setOpened(true)}>
            {t("showPhoto")}
          </Anchor>
        </Group>
        {(fault.kind === "field" || fault.kind === "sign") && (
          <div>
            <ValueChips fieldSet={fieldSet} of={described} /> {fault.correction && "→ "}
            {fault.correction && (
              <ValueChips fieldSet={fieldSet} of={{ ...described, ...fault.correction }} />
            )}
          </div>
        )}
        {remarks.map(([key, text]) => text && <Text key={key}>{t(key, { text })}</Text>)}
        {children}
      </Stack>
      <Modal opened={opened} onClose={() => setOpened(false)} title={faultName(fault.kind)} size={1200}>
        <LabelViewer
          source={photo}
          layers={[
            { label: term(feedback.kind), shapes: [wrong, ...shapes.filter((shape) => shape !== labelled)] },
          ]}
        />
      </Modal>
    </article>
  );
}
