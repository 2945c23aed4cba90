/** Red, green, blue and alpha, in the order of the bytes that the graphics card reads. */
export type Color = number;

export function color(hex: number): Color {
  return (0xff000000 | ((hex & 0xff) << 16) | (hex & 0xff00) | (hex >> 16)) >>> 0;
}

export const GREEN = color(0x52e08a);
export const BLUE = color(0x5aa9ff);
export const AMBER = color(0xffb454);
export const CORAL = color(0xff6f6f);
export const VIOLET = color(0xb48cff);
export const WHITE = color(0xe8edf7);
export const SLATE = color(0x5c6b94);

/** The colour at `share` of the way through `stops`. */
export function blend(stops: readonly Color[], share: number): Color {
  const place = Math.min(1, Math.max(0, share)) * (stops.length - 1);
  const [from, to] = [stops[Math.floor(place)], stops[Math.ceil(place)]];
  const channel = (shift: number): number => {
    const start = (from >>> shift) & 0xff;
    return Math.round(start + (((to >>> shift) & 0xff) - start) * (place % 1)) << shift;
  };
  return (channel(0) | channel(8) | channel(16) | channel(24)) >>> 0;
}

export const rainbow = (share: number): Color => blend([GREEN, BLUE, VIOLET, CORAL, AMBER], share);
