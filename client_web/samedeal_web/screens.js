// The screen for each name in net/links.js.

import { accountScreen } from "./features/accounts/account.js";
import { linkScreen, recoverScreen } from "./features/accounts/sign-in.js";
import { clubScreen } from "./features/clubs/club.js";
import { dailyScreen } from "./features/dailies/daily.js";
import { duelScreen } from "./features/ghosts/duel.js";
import { homeScreen } from "./features/home/home.js";
import { boardScreen } from "./features/leaderboards/day.js";
import { weekScreen } from "./features/leaderboards/week.js";
import { matchScreen } from "./features/matchmaking/match.js";
import { lessonScreen } from "./features/practice/lesson.js";
import { matScreen } from "./features/practice/mat.js";
import { practiceScreen } from "./features/practice/practice.js";
import { rulesScreen } from "./features/practice/rules.js";
import { profileScreen } from "./features/profiles/profile.js";
import { raceScreen, raceWallScreen } from "./features/races/race.js";
import { ladderScreen } from "./features/ratings/ladder.js";
import { gameScreen } from "./features/spectating/game.js";
import { tvScreen } from "./features/spectating/tv.js";

/**
 * @import { ScreenName } from "./protocol"
 * @import { Scope } from "./ui/scope.js"
 */

/** @type {Record<ScreenName, (scope: Scope, ...parts: any[]) => unknown>} */
export const SCREENS = {
  home: homeScreen,
  practice: practiceScreen,
  lesson: lessonScreen,
  rules: rulesScreen,
  mat: matScreen,
  daily: dailyScreen,
  board: boardScreen,
  week: weekScreen,
  ladder: ladderScreen,
  race: raceScreen,
  raceWall: raceWallScreen,
  match: matchScreen,
  duel: duelScreen,
  game: gameScreen,
  tv: tvScreen,
  club: clubScreen,
  profile: profileScreen,
  account: accountScreen,
  deviceLink: linkScreen,
  recover: recoverScreen,
};
