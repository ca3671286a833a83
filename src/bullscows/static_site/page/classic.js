// The classic game's rules, a second time, for the first screen. A test holds them equal to the package's.

export const LENGTH = 4;

export function drawSecret() {
  const digits = [..."0123456789"];
  return Array.from({ length: LENGTH }, () => digits.splice(Math.floor(Math.random() * digits.length), 1)).join("");
}

// Why a code is not legal, as the name of a sentence and the number in it. Nothing if it is legal.
export function faultOf(code) {
  const twice = [...code].find((digit) => code.indexOf(digit) !== code.lastIndexOf(digit));
  if (/\D/.test(code)) return ["letters"];
  if (code.length !== LENGTH) return ["length", code.length];
  if (twice) return ["twice", twice];
}

export function score(secret, guess) {
  const bulls = [...guess].filter((digit, place) => secret[place] === digit).length;
  return [bulls, [...guess].filter((digit) => secret.includes(digit)).length - bulls];
}
