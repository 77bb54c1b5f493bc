import {
  Anchor,
  Button,
  Container,
  Group,
  Menu,
  Stack,
  Text,
  useComputedColorScheme,
  useMantineColorScheme,
} from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { IconChevronDown, IconLanguage } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { useSession } from "../accounts/session";
import { type Api, api, unwrap } from "../api/client";
import { defineMessages, LANGUAGES, language, setLanguage } from "../i18n/i18n";
import { outboxOf } from "../work/outbox";
import logo from "./logo.svg?inline";

const t = defineMessages({
  account: ["Account and API tokens", "账号与 API 令牌"],
  dark: ["Dark theme", "深色主题"],
  light: ["Light theme", "浅色主题"],
  auto: ["The system's theme", "跟随系统主题"],
  signOut: ["Sign out", "退出登录"],
  unsent: [
    "{{count}} labels have not reached the server. They stay in this browser and are sent when you next sign in here. Sign out anyway?",
    "还有 {{count}} 条标注未送达服务器。它们会留在此浏览器中，待你下次在此登录时发送。仍要退出吗？",
  ],
  unsent_one: [
    "One label has not reached the server. It stays in this browser and is sent when you next sign in here. Sign out anyway?",
    "还有 1 条标注未送达服务器。它会留在此浏览器中，待你下次在此登录时发送。仍要退出吗？",
  ],
});

async function signOut(user: Api["User"]) {
  const count = outboxOf(user).waiting().length;
  if (count && !window.confirm(t("unsent", { count }))) return;
  await unwrap(api.DELETE("/api/session")).then(
    // A full page load clears this user's data from memory.
    () => window.location.assign("/"),
    (error: Error) => window.alert(error.message),
  );
}

interface Props {
  title: string;
  breadcrumb?: string;
  sidebar?: ReactNode;
  width?: number | string | undefined;
  children: ReactNode;
}

export function Page({ title, breadcrumb, sidebar, width = 1200, children }: Props) {
  useDocumentTitle([title, breadcrumb, "Streetscribe"].filter(Boolean).join(" · "));
  const user = useSession().data?.user;
  const { colorScheme, setColorScheme } = useMantineColorScheme({ keepTransitions: true });
  const isDark = useComputedColorScheme("light", { getInitialValueInEffect: false }) === "dark";
  const other = language() === "en" ? "zh-Hans" : "en";
  return (
    <>
      <header className="site-header">
        <Container size={sidebar ? "100%" : 1200}>
          <Group h={56} justify="space-between" wrap="nowrap">
            <Group gap="xs" wrap="nowrap" miw={0}>
              <Anchor
                component={Link}
                href="/"
                c="inherit"
                fw={700}
                underline="never"
                aria-label="Streetscribe"
              >
                <Group gap={8} wrap="nowrap">
                  <img src={logo} alt="" width={28} height={28} />
                  <Text span inherit visibleFrom={breadcrumb ? "xs" : undefined}>
                    Streetscribe
                  </Text>
                </Group>
              </Anchor>
              {breadcrumb && (
                <Text component="h1" truncate fw={550}>
                  <Text span c="dimmed" mr={10} aria-hidden>
                    /
                  </Text>
                  {breadcrumb}
                </Text>
              )}
            </Group>
            <Group gap={0} wrap="nowrap">
              <Button
                variant="subtle"
                px="xs"
                lang={other}
                leftSection={<IconLanguage size={16} />}
                onClick={() => setLanguage(other)}
              >
                {other === "en" ? LANGUAGES.en : "中文"}
              </Button>
              {user && (
                <Menu position="bottom-end">
                  <Menu.Target>
                    <Button variant="subtle" px="xs" maw={180} rightSection={<IconChevronDown size={14} />}>
                      {user.username}
                    </Button>
                  </Menu.Target>
                  <Menu.Dropdown>
                    <Menu.Item component={Link} href="/account">
                      {t("account")}
                    </Menu.Item>
                    <Menu.Item onClick={() => setColorScheme(isDark ? "light" : "dark")}>
                      {t(isDark ? "light" : "dark")}
                    </Menu.Item>
                    {colorScheme !== "auto" && (
                      <Menu.Item onClick={() => setColorScheme("auto")}>{t("auto")}</Menu.Item>
                    )}
                    <Menu.Item onClick={() => signOut(user)}>{t("signOut")}</Menu.Item>
                  </Menu.Dropdown>
                </Menu>
              )}
            </Group>
          </Group>
        </Container>
      </header>
      <div className={sidebar ? "with-sidebar" : undefined}>
        {sidebar}
        <Container component="main" size={width} py="lg">
          <Stack gap="lg">{children}</Stack>
        </Container>
      </div>
    </>
  );
}
