type Method = (...words: unknown[]) => unknown;
type Around = (call: () => unknown, words: unknown[], self: unknown) => unknown;

/**
 * Has `around` run in place of a method, until the result is called. It is given the call to make, and what that is of.
 *
 * The old method is put back only if nobody has replaced ours since. Ours then stays, and only passes calls on.
 */
export function wrap(owner: object, name: string, around: Around): () => void {
  const methods = owner as Record<string, Method>;
  const old = methods[name];
  if (!old) return () => undefined;
  let isWanted = true;
  const ours = function (this: unknown, ...words: unknown[]): unknown {
    const call = (): unknown => old.apply(this, words);
    return isWanted ? around(call, words, this) : call();
  };
  methods[name] = ours;
  return () => {
    isWanted = false;
    if (methods[name] === ours) methods[name] = old;
  };
}
