// The screen for each name in net/links.js. Each is fetched when it is first needed.

/**
 * @import { ScreenName } from "./protocol"
 * @import { Scope } from "./ui/scope.js"
 */

/** @type {Record<ScreenName, () => Promise<(scope: Scope, ...parts: any[]) => unknown>>} */
export const SCREENS = {
  home: async () => (await import("./features/home/home.js")).homeScreen,
  games: async () => (await import("./features/home/games.js")).gamesScreen,
  friends: async () => (await import("./features/home/friends.js")).friendsScreen,
  live: async () => (await import("./features/spectating/live.js")).liveScreen,
  practice: async () => (await import("./features/practice/practice.js")).practiceScreen,
  lesson: async () => (await import("./features/practice/lesson.js")).lessonScreen,
  rules: async () => (await import("./features/practice/rules.js")).rulesScreen,
  puzzle: async () => (await import("./features/puzzles/puzzle.js")).puzzleScreen,
  insights: async () => (await import("./features/insights/insights.js")).insightsScreen,
  mat: async () => (await import("./features/practice/mat.js")).matScreen,
  daily: async () => (await import("./features/dailies/daily.js")).dailyScreen,
  board: async () => (await import("./features/leaderboards/day.js")).boardScreen,
  movesBoard: async () => (await import("./features/leaderboards/day.js")).movesBoardScreen,
  week: async () => (await import("./features/seasons/site.js")).weekScreen,
  month: async () => (await import("./features/seasons/site.js")).monthScreen,
  ladder: async () => (await import("./features/ratings/ladder.js")).ladderScreen,
  race: async () => (await import("./features/races/race.js")).raceScreen,
  raceWall: async () => (await import("./features/races/race.js")).raceWallScreen,
  match: async () => (await import("./features/matchmaking/match.js")).matchScreen,
  duel: async () => (await import("./features/ghosts/duel.js")).duelScreen,
  game: async () => (await import("./features/spectating/game.js")).gameScreen,
  compare: async () => (await import("./features/spectating/compare.js")).compareScreen,
  tv: async () => (await import("./features/spectating/tv.js")).tvScreen,
  event: async () => (await import("./features/events/event.js")).eventScreen,
  bigScreen: async () => (await import("./features/events/big-screen.js")).bigScreen,
  club: async () => (await import("./features/clubs/club.js")).clubScreen,
  profile: async () => (await import("./features/profiles/profile.js")).profileScreen,
  myGames: async () => (await import("./features/profiles/games.js")).myGamesScreen,
  account: async () => (await import("./features/accounts/account.js")).accountScreen,
  admin: async () => (await import("./features/moderation/admin.js")).adminScreen,
  case: async () => (await import("./features/moderation/case.js")).caseScreen,
  deviceLink: async () => (await import("./features/accounts/sign-in.js")).linkScreen,
  invited: async () => (await import("./features/accounts/sign-in.js")).invitedScreen,
  recover: async () => (await import("./features/accounts/sign-in.js")).recoverScreen,
};
