import { Stack } from "@mantine/core";
import { Suspense, useEffect, useSyncExternalStore } from "react";
import { Redirect, Route, Switch, useRoute } from "wouter";
import { SignIn } from "./accounts/SignIn";
import { useSession } from "./accounts/session";
import type { Api } from "./api/client";
import { language, onLanguageChange } from "./i18n/i18n";
import { ProjectPage } from "./projects/ProjectPage";
import { lazy } from "./shell/lazy";
import { QueryResult, Spinner } from "./shell/loading";
import { LabelPage } from "./work/LabelPage";
import { outboxOf } from "./work/outbox";
import { OutboxToasts } from "./work/SyncStatus";

const AcceptInvitation = lazy(() => import("./accounts/AcceptInvitation"));
const PasswordReset = lazy(() => import("./accounts/PasswordReset"));
const Account = lazy(() => import("./accounts/Account"));
const Projects = lazy(() => import("./projects/Projects"));
const EditPage = lazy(() => import("./edits/EditPage"));
const ReviewPage = lazy(() => import("./review/ReviewPage"));

export function App() {
  const currentLanguage = useSyncExternalStore(onLanguageChange, language);
  const session = useSession();
  return (
    <Suspense key={currentLanguage} fallback={<Spinner />}>
      <QueryResult of={session}>
        {(state) => (
          <Switch>
            <Route path="/join/:secret">
              {({ secret }) => <AcceptInvitation secret={secret} session={state} />}
            </Route>
            <Route path="/reset/:secret?">
              {({ secret }) => <PasswordReset secret={secret} session={state} />}
            </Route>
            <Route>
              {state.user ? <SignedIn key={state.user.id} user={state.user} /> : <SignIn session={state} />}
            </Route>
          </Switch>
        )}
      </QueryResult>
    </Suspense>
  );
}

function SignedIn({ user }: { user: Api["User"] }) {
  useEffect(() => outboxOf(user).start(), [user]);
  const [labelling] = useRoute("/projects/:id/label/:kind");
  return (
    <>
      <Suspense fallback={<Spinner />}>
        <Routes user={user} />
      </Suspense>
      {!labelling && (
        <Stack
          pos="fixed"
          bottom={16}
          right={16}
          ml={16}
          maw={520}
          gap="xs"
          style={{ zIndex: 150, filter: "drop-shadow(0 2px 8px #0004)" }}
        >
          <OutboxToasts outbox={outboxOf(user)} />
        </Stack>
      )}
    </>
  );
}

function Routes({ user }: { user: Api["User"] }) {
  return (
    <Switch>
      <Route path="/">
        <Projects user={user} />
      </Route>
      <Route path="/account">
        <Account />
      </Route>
      {(["full", "weak", "confirm"] as const).map((kind) => (
        <Route key={kind} path={`/projects/:id/label/${kind}`}>
          {({ id }) => <LabelPage key={`${id}${kind}`} user={user} projectId={Number(id)} kind={kind} />}
        </Route>
      ))}
      {(["full", "weak"] as const).flatMap((kind) =>
        [`label/${kind}/last`, `edit/${kind}/:key`].map((route) => (
          <Route key={route} path={`/projects/:id/${route}`}>
            {({ id, key }: { id: string; key?: string }) => (
              <EditPage key={key} {...{ user, kind }} projectId={Number(id)} photoKey={key} />
            )}
          </Route>
        )),
      )}
      {(["sample", "conflict", "suspicious", "requested"] as const).map((queue) => (
        <Route key={queue} path={`/projects/:id/review${queue === "sample" ? "" : `/${queue}`}`}>
          {({ id }: { id: string }) => <ReviewPage key={queue} projectId={Number(id)} queue={queue} />}
        </Route>
      ))}
      <Route path="/projects/:id/:section?">
        {({ id, section }) => <ProjectPage user={user} projectId={Number(id)} section={section} />}
      </Route>
      <Redirect to="/" replace />
    </Switch>
  );
}
