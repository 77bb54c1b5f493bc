import { Button, Checkbox, Group, SimpleGrid, Stack, Text, Textarea, TextInput } from "@mantine/core";
import { type Api, ApiError, answer, api, inProject } from "../api/client";
import { useChange } from "../api/hooks";
import { term } from "../language/terms";
import { words } from "../language/words";
import { Problem } from "../shell/feedback";
import { withFields } from "../shell/forms";
import { Panel } from "../shell/Panel";
import type { SectionProps } from "./ProjectPage";

const t = words({
  project: ["Project", "项目"],
  name: ["Name", "名称"],
  currency: ["Currency code", "货币代码"],
  lease_minutes: ["Minutes until an idle task is freed", "任务闲置多少分钟后释放"],
  guidelines: ["Guidelines for annotators and reviewers", "给标注员和审核员的规范"],
  checks: ["Spot-checks", "抽检"],
  checksAbout: [
    "When a chunk closes, a random share of its photos is checked. Changes apply to samples drawn from now on.",
    "批次关闭后，随机抽取一部分照片进行检查。修改只影响此后抽取的样本。",
  ],
  working_alone: [
    "Working alone: submitted labels are accepted at once, marked unchecked",
    "独自标注：提交即通过，并标记为未经抽检",
  ],
  full_chunk_size: ["Full labels in a chunk", "每批完整标注数"],
  weak_chunk_size: ["Weak labels in a chunk", "每批弱标注数"],
  sample_percent: ["Share checked (%)", "抽检比例（%）"],
  sample_floor: ["Least lines checked", "最少抽检行数"],
  pass_percent: ["Bar to pass (%)", "通过标准（%）"],
  matching: ["Keyword matching", "关键词匹配"],
  matchingAbout: [
    "Each training run fits the matcher on the val photos, to find as many keywords as it can at this precision.",
    "每次训练都会在验证集上调整匹配阈值，在达到此精确率的前提下找到尽可能多的关键词。",
  ],
  match_precision: ["Precision (%)", "精确率（%）"],
  splits: ["Splits", "数据划分"],
  splitsAbout: [
    "Photos chosen for full labels are dealt in these proportions. A photo keeps the split that it has.",
    "选作完整标注的照片按此比例划分。已划分的照片不会改变。",
  ],
  train_parts: ["Train parts", "训练集份数"],
  val_parts: ["Val parts", "验证集份数"],
  test_parts: ["Test parts", "测试集份数"],
});

const CHECKS = [
  "full_chunk_size",
  "weak_chunk_size",
  "sample_percent",
  "sample_floor",
  "pass_percent",
] as const;
const SPLITS = ["train_parts", "val_parts", "test_parts"] as const;
const NUMBERS = ["lease_minutes", "match_precision", ...CHECKS, ...SPLITS] as const;
const FIELDS = ["name", "currency", "guidelines", ...NUMBERS] as const;

export default function Settings({ project }: SectionProps) {
  const save = useChange((body: Api["PatchedProjectRequest"]) =>
    answer(api.PATCH("/api/projects/{project_id}", { ...inProject(project.id), body })),
  );
  const errors = (save.error instanceof ApiError && save.error.body.fields) || undefined;
  const input = (name: (typeof FIELDS)[number]) => ({
    name,
    label: t(name),
    defaultValue: project[name],
    error: errors?.[name],
  });
  const number = (name: (typeof NUMBERS)[number]) => (
    <TextInput key={name} {...input(name)} inputMode="decimal" />
  );
  return (
    <form
      onChange={() => save.isSuccess && save.reset()}
      onSubmit={withFields((field) =>
        save.mutate({
          ...Object.fromEntries(FIELDS.map((name) => [name, field(name)])),
          currency: field("currency").toUpperCase(),
          working_alone: !!field("working_alone"),
        }),
      )}
    >
      <Stack gap="lg">
        <Panel title={t("project")}>
          <SimpleGrid cols={{ base: 1, sm: 3 }}>
            <TextInput {...input("name")} maxLength={100} />
            <TextInput {...input("currency")} maxLength={3} />
            {number("lease_minutes")}
          </SimpleGrid>
          <Textarea {...input("guidelines")} rows={6} resize="vertical" />
        </Panel>
        <Panel title={t("checks")} about={t("checksAbout")}>
          <SimpleGrid cols={{ base: 2, md: 5 }}>{CHECKS.map(number)}</SimpleGrid>
          <Checkbox name="working_alone" label={t("working_alone")} defaultChecked={project.working_alone} />
        </Panel>
        <Panel title={t("splits")} about={t("splitsAbout")}>
          <SimpleGrid cols={{ base: 3, md: 5 }}>{SPLITS.map(number)}</SimpleGrid>
        </Panel>
        <Panel title={t("matching")} about={t("matchingAbout")}>
          <SimpleGrid cols={{ base: 2, md: 5 }}>{number("match_precision")}</SimpleGrid>
        </Panel>
        <Problem error={errors ? Object.values(errors)[0] : save.error} />
        <Group>
          <Button type="submit" loading={save.isPending}>
            {term("save")}
          </Button>
          <Text role="status">{save.isSuccess && term("saved")}</Text>
        </Group>
      </Stack>
    </form>
  );
}
