import { useEffect, useState } from "react";
import { useSession } from "../accounts/session";
import type { Api } from "../api/client";
import { ActivityRecorder } from "./activity";
import type { ActivitySubject } from "./requests";

/** Records the signed-in person's time on a task or a review item for as long as the component is shown. */
export function useActivity(subject: ActivitySubject): ActivityRecorder {
  const user = useSession().data?.user as Api["User"];
  const [activity] = useState(() => new ActivityRecorder(user, subject));
  useEffect(() => activity.start(), [activity]);
  return activity;
}
