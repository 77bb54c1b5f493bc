import { Button, Group, Modal, NativeSelect, Radio, Stack, Text, Textarea } from "@mantine/core";
import { type Api, api, projectParams, unwrap } from "../api/client";
import { inBatches, useRefreshingMutation } from "../api/hooks";
import { term } from "../i18n/terms";
import { useProject } from "../projects/queries";
import { onSubmitFields } from "../shell/forms";
import { ErrorAlert } from "../shell/loading";
import { t } from "./messages";

interface Props {
  projectId: number;
  /** Whose labels: a person's, or those of some photos. */
  of: { person: Api["Person"] } | { images: number[] };
  /** If it is not given, the user chooses. */
  kind?: Api["NewTaskKind"];
  close(sent: boolean): void;
}

/** The dialog that sends accepted labels to review or to rework, with a remark. */
export function SendBackDialog({ projectId, of, kind, close }: Props) {
  const destinations = useProject(projectId).data?.working_alone
    ? (["rework"] as const)
    : (["review", "rework"] as const);
  const post = (body: Api["SendBackRequest"]) =>
    unwrap(api.POST("/api/projects/{project_id}/send-back", { ...projectParams(projectId), body }));
  const send = useRefreshingMutation((body: Api["SendBackRequest"]) =>
    "person" in of
      ? post({ ...body, person: of.person.id })
      : inBatches(of.images, (images) => post({ ...body, images })),
  );
  const leave = () => close(!!send.data?.count);
  return (
    <Modal opened onClose={leave} title={t("sendTitle")} zIndex={300}>
      {send.data ? (
        <Stack>
          <Text role="status">{t(send.data.count ? "sent" : "noneSent", send.data)}</Text>
          <Button onClick={leave} autoFocus>
            {term("close")}
          </Button>
        </Stack>
      ) : (
        <form
          onSubmit={onSubmitFields((field) =>
            send.mutate({
              to: field("to") as "review",
              remark: field("remark"),
              kind: kind ?? ((field("kind") || undefined) as typeof kind),
            }),
          )}
        >
          <Stack>
            <Text>
              {"person" in of
                ? t("ofPerson", { name: of.person.username })
                : t("ofPhotos", { count: of.images.length })}
            </Text>
            {!kind && (
              <NativeSelect
                name="kind"
                label={term("kind")}
                data={[
                  { value: "", label: t("both") },
                  ...(["full", "weak"] as const).map((value) => ({ value, label: term(value) })),
                ]}
              />
            )}
            <Radio.Group name="to" label={t("to")} defaultValue={destinations[0]}>
              {destinations.map((to) => (
                <Radio key={to} mt="xs" value={to} label={term(to)} description={t(to)} />
              ))}
            </Radio.Group>
            <Textarea name="remark" label={t("remark")} maxLength={500} rows={3} data-autofocus />
            <ErrorAlert error={send.error} />
            <Group justify="end">
              <Button variant="default" onClick={leave}>
                {term("cancel")}
              </Button>
              <Button type="submit" loading={send.isPending}>
                {t("send")}
              </Button>
            </Group>
          </Stack>
        </form>
      )}
    </Modal>
  );
}
