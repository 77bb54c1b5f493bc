import "./guidance.css";
import { Badge, Button, SimpleGrid, Text, Typography } from "@mantine/core";
import Markdown, { type Components } from "react-markdown";
import remarkBreaks from "remark-breaks";
import remarkGfm from "remark-gfm";
import type { Api } from "../api/client";
import { useFieldSet } from "../fields/definitions";
import { ValueChips } from "../fields/ValueChips";
import { term } from "../i18n/terms";
import { ContextCrop } from "../photo/ContextCrop";
import { shapesByLine } from "../photo/shapes";
import { QueryResult } from "../shell/loading";
import { t } from "./messages";
import { useGuidelines } from "./useGuidelines";

const OWN_PICTURE = /^pictures\/[0-9a-f]{24}$/;

interface Props {
  projectId: number;
  /** Shown in place of the saved text. */
  text?: string;
  remove?(example: Api["Example"]): void;
}

/** The guidelines and their examples. HTML shows as text, and only the project's own pictures are fetched. */
export default function Guidelines({ projectId, text, remove }: Props) {
  const heading =
    (size: string): Components["h1"] =>
    ({ children }) => (
      <Text component="h3" fz={size} fw={650}>
        {children}
      </Text>
    );
  const components: Components = {
    ...{
      h1: heading("xl"),
      h2: heading("lg"),
      h3: heading("md"),
      h4: heading("sm"),
      h5: heading("sm"),
      h6: heading("sm"),
    },
    img: ({ src = "", alt = "" }) =>
      OWN_PICTURE.test(src) ? <img src={`/api/projects/${projectId}/${src}`} alt={alt} /> : alt || src,
    a: ({ href, children }) =>
      href ? (
        <a href={href} target="_blank" rel="noreferrer" style={{ textDecoration: "underline" }}>
          {children}
        </a>
      ) : (
        children
      ),
  };
  return (
    <QueryResult of={useGuidelines(projectId).query}>
      {({ text: saved, examples }) => (
        <>
          <Typography className="guidelines">
            <Markdown remarkPlugins={[remarkGfm, remarkBreaks]} components={components}>
              {(text ?? saved) || (examples.length ? "" : t("none"))}
            </Markdown>
          </Typography>
          <SimpleGrid minColWidth={240} spacing="lg">
            {examples.map((example) => (
              <Example key={example.id} {...{ example, remove }} />
            ))}
          </SimpleGrid>
        </>
      )}
    </QueryResult>
  );
}

function Example({ example, remove }: { example: Api["Example"] } & Pick<Props, "remove">) {
  const { photo, labels, is_right, is_whole, note } = example;
  const [fieldSet, shapes] = [useFieldSet(), shapesByLine(labels)];
  const line = !is_whole && shapes[0]?.points;
  return (
    <figure className="example">
      <Badge variant="light" color={is_right ? "jade" : "red"}>
        {t(is_right ? "right" : "wrong")}
      </Badge>
      {line ? (
        <ContextCrop photo={photo} points={line} />
      ) : (
        <svg className="example-photo" viewBox={`0 0 ${photo.width} ${photo.height}`} aria-hidden>
          <image href={photo.url} width={photo.width} height={photo.height} />
          {shapes.map(({ points }) => points && <polygon key={`${points}`} points={points.join(" ")} />)}
        </svg>
      )}
      <ValueChips fieldSet={fieldSet} of={{ fields: labels.photo_fields }} />
      {shapes.map((shape) => (
        <Text key={`${shape.points}${shape.text}`} className="guidelines" size="sm" fw={550}>
          {shape.illegible ? term("illegible") : shape.text} <ValueChips fieldSet={fieldSet} of={shape} />
        </Text>
      ))}
      {remove && (
        <Button size="compact-xs" variant="default" onClick={() => remove(example)}>
          {t("remove")}
        </Button>
      )}
      <figcaption className="guidelines">{note}</figcaption>
    </figure>
  );
}
