import { call, register } from "./bridge.js";
import { openFile } from "./files.js";
import { Bounds, boundsFrom, type Point, type Vec2 } from "./geometry.js";
import { loadPart } from "./parts.js";
import type { Source } from "./platform.js";
import { EngineValue } from "./program.js";
import type { Scene } from "./scene.js";
import type { Value } from "./show.js";
import type { Sprite } from "./sprite.js";

/** A column and a row of a grid. */
export type Square = readonly [number, number];
/** What an editor has said of a map, a tile or an object. */
export type Properties = Readonly<Record<string, Value>>;

export interface TileOptions {
  /** It stops a `Mover`. */
  readonly solid?: boolean | undefined;
  /** It is a platform, which stops only what falls on it. */
  readonly oneWay?: boolean | undefined;
  /** What sort of thing it is, for your game to ask. */
  readonly className?: string | undefined;
}

/** One kind of tile. Where it has no options, its sprite will do. */
export class Tile extends EngineValue {
  constructor(sprite: Sprite, options?: TileOptions) {
    super(call("Tile.new", sprite, options));
  }

  /** What sort of thing it is: its class in Tiled, or in LDtk the name of its IntGrid value or its first tag. */
  get className(): string {
    return call("Tile.class_name", this);
  }

  /** The properties that the editor has given it. */
  get properties(): Properties {
    return Object.fromEntries(call<Pairs>("Tile.properties", this));
  }

  /** Its art at a time. */
  sprite(now = 0): Sprite {
    return call("Tile.sprite", this, now);
  }
}
register("Tile", Tile);

/** An object of Tiled, or an entity of LDtk. A map neither draws it nor collides with it. */
export interface MapObject {
  readonly name: string;
  readonly className: string;
  readonly layer: string;
  readonly bounds: Bounds;
  /** The corners of a polygon or a line. */
  readonly points: readonly Vec2[];
  /** The tile that it looks like, if it has one. */
  readonly tile: Tile | undefined;
  readonly properties: Properties;
}

type Pairs = [string, Value][];
type ObjectParts = [string, string, string, [Vec2, Vec2], Vec2[], Tile | undefined, Pairs];

function objectOf([name, className, layer, corners, points, tile, properties]: ObjectParts): MapObject {
  return {
    name,
    className,
    layer,
    bounds: new Bounds(...corners),
    points,
    tile,
    properties: Object.fromEntries(properties),
  };
}

/** Layers of tiles, and objects. One pixel of its art is one unit. */
export class TileMap extends EngineValue {
  /** Opens a map of Tiled, or a level of LDtk, which by default is the first. Tiles of the class `solid` are solid. */
  static async open(source: Source, options: { readonly level?: string | number | undefined } = {}): Promise<TileMap> {
    await loadPart("maps");
    return await openFile("TileMap.open", source, { ...options, level: options.level?.toString() });
  }

  /**
   * A map that is written with a character for each square, on one layer called "ground".
   *
   * Dots and spaces are empty. A letter, a digit or `@` that has no tile becomes an object of that name.
   */
  static fromText(text: string, tileSize: Point, tiles: Readonly<Record<string, Tile | Sprite>>): TileMap {
    return call("TileMap.from_text", text, tileSize, tiles);
  }

  /** The width and height of a square, in units. */
  get tileSize(): Vec2 {
    return call("TileMap.tile_size", this);
  }

  /** The colour that its file gives it, for a `Stage`. */
  get background(): string {
    return call("TileMap.background", this);
  }

  /** The names of its layers, from the bottom up. */
  get layers(): string[] {
    return call("TileMap.layers", this);
  }

  /** The properties that the editor has given it. */
  get properties(): Properties {
    return Object.fromEntries(call<Pairs>("TileMap.properties", this));
  }

  /** All its objects. */
  get objects(): MapObject[] {
    return call<ObjectParts[]>("TileMap.objects", this).map(objectOf);
  }

  /** The first object with this name, or else of this class. */
  object(name: string): MapObject {
    return objectOf(call("TileMap.object", this, name));
  }

  /** The box around its squares. */
  bounds(): Bounds {
    return boundsFrom("TileMap.bounds", this);
  }

  /** The square that a point is in. */
  squareAt(point: Point): Square {
    return call("TileMap.square_at", this, point);
  }

  /** The box that a square takes. */
  boundsOf(square: Square): Bounds {
    return boundsFrom("TileMap.bounds_of", this, square);
  }

  /** Whether a square is on the map, and has no solid tile. */
  isOpen(square: Square): boolean {
    return call("TileMap.is_open", this, square);
  }

  /** The tiles at a point, on any layer, from the top down. */
  tilesAt(point: Point): Tile[] {
    return call("TileMap.tiles_at", this, point);
  }

  /** Puts a tile in a square. A layer that it does not have is added on top. */
  setTile(layer: string, square: Square, tile: Tile | Sprite): void {
    call("TileMap.set_tile", this, layer, square, tile);
  }

  /** Empties a square, and gives the tile that was there. */
  removeTile(layer: string, square: Square): Tile | undefined {
    return call("TileMap.remove_tile", this, layer, square);
  }

  /** A copy in which the layer of this name, and the tiles of this class, are solid. */
  withSolid(name: string): TileMap {
    return call("TileMap.with_solid", this, name);
  }

  /** A copy in which the layer of this name, and the tiles of this class, are platforms. */
  withOneWay(name: string): TileMap {
    return call("TileMap.with_one_way", this, name);
  }

  /** Its picture, or that of some of its layers. Only the tiles that are in view cost anything. */
  render(now = 0, options?: { readonly layers?: readonly string[] | undefined }): Scene {
    return call("TileMap.render", this, now, options);
  }
}
register("TileMap", TileMap);

/** The steps of a shortest walk on any grid, if there is one. `isOpen` may ask a map. */
export function findPath(
  start: Square,
  end: Square,
  isOpen: (square: Square) => boolean,
  options?: { readonly diagonal?: boolean | undefined },
): Square[] | undefined {
  return call("find_path", start, end, (square: Square) => Boolean(isOpen(square)), options);
}

/** The squares in sight of one, within so many steps of it, and the walls around those. */
export function fieldOfView(eye: Square, reach: number, isClear: (square: Square) => boolean): Square[] {
  return call("field_of_view", eye, reach, (square: Square) => Boolean(isClear(square)));
}
