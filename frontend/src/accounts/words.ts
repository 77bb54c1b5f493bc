import { words } from "../language/words";

export const t = words({
  signIn: ["Sign in", "登录"],
  username: ["User name", "用户名"],
  usernameRule: ["Letters, digits, Chinese characters and @ . + - _", "可使用汉字、字母、数字和 @ . + - _"],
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
  tokens: ["API tokens", "API 令牌"],
  tokensAbout: [
    "A token lets a script do all that you can. Send it as “Authorization: Bearer TOKEN”.",
    "脚本凭令牌可执行你能执行的全部操作。请求时附带“Authorization: Bearer 令牌”。",
  ],
  tokenName: ["Name", "名称"],
  created: ["Created", "创建时间"],
  createToken: ["Create token", "创建令牌"],
  tokenOnce: ["Copy it now: it is not shown again.", "请立即复制，之后不再显示。"],
  noTokens: ["You have no tokens.", "你还没有令牌。"],
  revoke: ["Revoke", "吊销"],
});
