import { defineMessages } from "../i18n/i18n";

export const t = defineMessages({
  signIn: ["Sign in", "登录"],
  username: ["Username", "用户名"],
  usernameRule: [
    "Letters of any script, digits, spaces and · ' @ . + - _",
    "可使用汉字及其他文字、数字、空格和 · ' @ . + - _",
  ],
  password: ["Password", "密码"],
  passwordRule: ["At least 8 characters", "至少 8 个字符"],
  noAccount: [
    "No account? Ask a project's admin for an invitation link.",
    "还没有账号？请向项目管理员索取邀请链接。",
  ],
  needsSetup: [
    "This site has no admin yet. Open the link that `streetscribe serve` printed.",
    "本站还没有管理员。请打开 `streetscribe serve` 输出的链接。",
  ],
  demo: ["This is the demo. Try it as:", "这是演示站点。选择一个角色体验："],
  firstAdmin: ["Create the first admin", "创建首位管理员"],
  join: ["Join {{project}}", "加入“{{project}}”"],
  invitedAs: ["Your role: {{role}}", "你的角色：{{role}}"],
  createAccount: ["Create account", "创建账号"],
  joinAs: ["Join as {{name}}", "以 {{name}} 的身份加入"],
  haveAccount: ["I already have an account", "我已有账号"],
  account: ["Account", "账号"],
  changePassword: ["Change password", "修改密码"],
  current: ["Current password", "当前密码"],
  new: ["New password", "新密码"],
  forgot: ["Forgot your password?", "忘记密码？"],
  askAdmin: ["Ask your project's admin for a password reset link.", "请向项目管理员索取重置密码的链接。"],
  orAskAdmin: [
    "If your account has an email address, a reset link can be sent there. If not, ask your project's admin for one.",
    "如果账号设置了邮箱，可将重置链接发送到该邮箱；否则请向项目管理员索取。",
  ],
  mailLink: ["Email me a link", "发送重置链接"],
  mailed: [
    "If that account has an email address, a link is being sent. If none arrives, ask your project's admin.",
    "如果该账号设置了邮箱，链接正在发送。如未收到，请联系项目管理员。",
  ],
  back: ["Back to sign-in", "返回登录"],
  resetFor: ["Set a new password for {{name}}", "为 {{name}} 设置新密码"],
  resetAbout: [
    "This signs you out everywhere else, and revokes your API tokens.",
    "其他设备上的登录将失效，API 令牌也会被吊销。",
  ],
  email: ["Email address", "邮箱"],
  emailAbout: [
    "It is used only to send you a link if you forget your password.",
    "仅用于在你忘记密码时发送重置链接。",
  ],
  tokens: ["API tokens", "API 令牌"],
  tokensAbout: [
    "A token gives a script the same access as you. Send it as “Authorization: Bearer TOKEN”.",
    "脚本凭令牌可执行你能执行的全部操作。请求时附带“Authorization: Bearer 令牌”。",
  ],
  tokenName: ["Name", "名称"],
  created: ["Created", "创建时间"],
  createToken: ["Create token", "创建令牌"],
  tokenOnce: ["Copy it now: it is not shown again.", "请立即复制，之后不再显示。"],
  noTokens: ["You have no tokens.", "你还没有令牌。"],
  revoke: ["Revoke", "吊销"],
});
