/** Timers overflow after 24 days, and then ring at once. */
const LONGEST_SLEEP_SECONDS = 3600;

/** Calls back after so many seconds, or sooner if that is more than an hour. */
export function after(seconds: number, wake: () => void): NodeJS.Timeout {
  return setTimeout(wake, Math.ceil(Math.min(Math.max(seconds, 0), LONGEST_SLEEP_SECONDS) * 1000));
}
