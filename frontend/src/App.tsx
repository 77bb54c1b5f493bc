import { Stack } from "@mantine/core";
import { Suspense, useEffect, useSyncExternalStore } from "react";
import { Redirect, Route, Switch, useRoute } from "wouter";
import { SignIn } from "./accounts/SignIn";
import { useSession } from "./accounts/session";
import type { Api } from "./api/client";
import { language, onLanguageChange } from "./language/words";
import { ProjectPage } from "./projects/ProjectPage";
import { Loaded, Waiting } from "./shell/feedback";
import { lazy } from "./shell/lazy";
import { Outcomes } from "./work/Delivery";
import { LabelPage } from "./work/LabelPage";
import { outboxOf } from "./work/outbox";

const Join = lazy(() => import("./accounts/Join"));
const Reset = lazy(() => import("./accounts/Reset"));
const Account = lazy(() => import("./accounts/Account"));
const Projects = lazy(() => import("./projects/Projects"));
const ReviewPage = lazy(() => import("./review/ReviewPage"));

export function App() {
  const shown = useSyncExternalStore(onLanguageChange, language);
  const session = useSession();
  return (
    <Suspense key={shown} fallback={<Waiting />}>
      <Loaded of={session}>
        {(state) => (
          <Switch>
            <Route path="/join/:secret">{({ secret }) => <Join secret={secret} session={state} />}</Route>
            <Route path="/reset/:secret?">{({ secret }) => <Reset secret={secret} session={state} />}</Route>
            <Route>
              {state.user ? <SignedIn key={state.user.id} user={state.user} /> : <SignIn session={state} />}
            </Route>
          </Switch>
        )}
      </Loaded>
    </Suspense>
  );
}

function SignedIn({ user }: { user: Api["User"] }) {
  useEffect(() => outboxOf(user).start(), [user]);
  const [labelling] = useRoute("/projects/:id/label/:kind");
  return (
    <>
      <Suspense fallback={<Waiting />}>
        <Pages user={user} />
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
          <Outcomes outbox={outboxOf(user)} />
        </Stack>
      )}
    </>
  );
}

function Pages({ user }: { user: Api["User"] }) {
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
      {(["sample", "conflict", "suspicious"] as const).map((queue) => (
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
