// The types that the scripts share. Only the type checker reads this file.

// ---- The server's JSON. tests/preview/test_types.py checks real answers against it, so keep to the syntax used here.

/** The answer to each GET, by its path. */
interface Gets {
  [path: `state?${string}`]: (State & Run) | (Unchanged & Run);
  [path: `documents/${string}`]: Pdf[];
  [path: `photos/${string}/faces`]: Region[];
  [path: `room?${string}`]: Room;
  decks: Folder;
  downloads: Edition;
  inbox: Progress;
  models: Models;
  orders: Orders;
}

/** The answer to each POST, by its path. */
interface Posts {
  [path: `cards/${string}`]: Edited;
  [path: `fixes/${string}`]: Edited;
  [path: `settings/${string}`]: Edited;
  [path: `wrinkles/${string}`]: Edited;
  [path: `lost/${string}`]: NewState;
  [path: `inbox?${string}`]: Record<string, never>;
  [path: `inbox/${string}`]: Record<string, never>;
  [path: `reprint?${string}`]: Built | NotBuilt;
  build: Built | NotBuilt;
  cutouts: Edited;
  decks: NewDeck;
  models: Models;
  orders: Outcome;
  people: Edited;
  proposal: Proposal;
  redo: Undone;
  undo: Undone;
}

interface State {
  version: number; // goes up whenever the page must redraw
  edition: number; // goes up whenever the deck is read
  undo: string | null;
  undo_group: string;
  redo: string | null;
  lost: LostEdit[];
  file: string;
  broken: boolean;
  last_good: boolean;
  checking: boolean;
  problems: Problem[];
  upload_bytes: number;
  deck: Deck | null;
}

/** An edit that the files no longer have. */
interface LostEdit {
  id: string;
  file: string;
  what: string;
  mine: string;
  theirs: string | null; // null if an earlier value is back
  tab: string | null; // the tab that typed theirs
  refuser: string; // the name of somebody who said no, if their card is what has come back
  read_only: Reason | null; // why it cannot be put back
}

interface Deck {
  title: string;
  subtitle: string;
  card_count: number;
  piles: Pile[]; // the deck's own first, and tokens last
  main_pile: number;
  palette: Record<string, string>;
  documents: string[];
  people: string | null;
  addable: Record<string, string>;
  read_only: Reason | null;
  settings: Record<string, string>;
  labels: Record<string, string>;
  choices: Record<string, Choices>;
  card_choices: Record<string, Choices>;
  categories: Category[];
  cards: Card[]; // as they are written, and then the tokens
  printed: Printed[] | null; // if it puts people on cards, and so prints others than those
  has_people: boolean;
  game: Game | null;
}

interface Category {
  field: string;
  heading: string;
}

/** Each value, with its name for people. */
type Choices = Record<string, string>;

/** The trimmed width and height, and the bleed and safe margins, all in one unit. */
interface Size {
  width: number;
  height: number;
  bleed: number;
  safe: number;
}

interface Pile {
  name: string;
  is_tokens: boolean;
  shape: "rectangle" | "circle" | "hexagon";
  measure: string;
  size: Size;
}

interface Card {
  key: number; // lasts however the files change
  index: number;
  identity: string;
  name: string;
  kind: string;
  pile: number;
  count: number;
  is_person: boolean;
  where: string;
  front: string | null;
  back: string | null;
  fields: Record<string, string>;
  pictures: string[];
  has_figures: boolean; // to type, in the deck's categories
  has_reminder: boolean;
  words: string;
  crop: Crop | null;
  read_only: Reason | null;
}

interface Printed {
  key: number | null; // of the card that it is made from; null for a drawn figure
  identity: string;
  name: string;
  pile: number;
  count: number;
  front: string;
  back: string | null;
  people: number[]; // the keys of those whom it shows
  takes_choice: boolean;
  words: string;
}

/** The part of a photo that is kept in view, as fractions of the whole. */
interface Crop {
  photo: string;
  aspect: number;
  left: number;
  top: number;
  width: number;
  height: number;
  shows: Region; // all that the card shows, which may be more than the crop
  base: string;
  field: "crop" | "focus";
  can_zoom: boolean;
  is_portrait: boolean;
  treatment: "yes" | "round" | "no";
  brighten: number;
}

interface Game {
  title: string;
  numbers: Record<string, string>; // the settings that have a box, each with any help
  wrinkles: Wrinkle[];
  colours: Choices;
  deal: DealRow[];
  findings: Problem[];
  most_players: number | null;
}

interface DealRow {
  players: number;
  hand: string;
  box: string;
  playable: boolean;
}

interface Wrinkle {
  name: string;
  title: string;
  about: string;
  idle: string;
  on: boolean;
  options: WrinkleOption[];
}

interface WrinkleOption {
  name: string;
  about: string;
  shape: "choice" | "number" | "list" | "colours";
  choices: [string, string][];
  value: string | number | string[] | Record<string, string>;
}

/** Why a request was refused, or something cannot be edited. */
interface Reason {
  message: string;
  hint?: string;
  code?: string;
}

interface Problem extends ListedProblem {
  code: string;
  hint: string;
  card: string | null;
  file: string;
  line: number | null;
  column: number | null;
  sheet: string | null;
  subject: string | null;
}

/** What it takes to list a problem, which may be one that the page found itself. */
interface ListedProblem extends Reason {
  severity: "error" | "warning" | "note";
  where: string;
  card?: string | null;
  fixes: Fix[];
}

interface Fix {
  id: string;
  label: string;
}

interface Run {
  token: string;
  deck_id: string;
  release: string;
}

interface Unchanged {
  version: number;
}

interface Edition {
  edition: number;
}

interface NewState {
  state: State;
}

interface Edited extends NewState {
  also: string; // a sentence on what else changed, if anything did
  card: number | null;
  problems: Problem[];
}

interface Undone extends NewState {
  undone: string | null; // null if another program has changed it since
}

interface NewDeck {
  id: string;
}

/** What an import of people would do. */
interface Proposal {
  key: string; // sent back on confirming, so that nothing else is done
  fields: string[];
  questions: Question[];
  open_questions: OpenQuestion[];
  people: ProposedPerson[];
  photos: OfferedPhoto[];
  doubtful: DoubtfulPhoto[];
  problems: Problem[];
  spare_characters: number; // invented ones that the newcomers could replace
}

interface Question {
  column: number;
  heading: string;
  sample: string;
  field: string;
}

interface OpenQuestion {
  field: string;
  candidates: Question[];
}

interface ProposedPerson {
  key: string;
  name: string;
  status: "new" | "changed" | "unchanged" | "left-out";
  reason: string;
  photo: OfferedPhoto | null;
  changes: Record<string, string>;
  may_include: boolean;
  loses_card: boolean;
  is_spare: boolean; // only a photo, which matches nobody in the list
}

interface OfferedPhoto {
  name: string;
  key: string;
  own_card: string; // the key of the person that it would be, by itself
}

interface DoubtfulPhoto {
  photo: OfferedPhoto;
  candidates: string[];
}

interface Pdf {
  name: string;
  about: string;
  key: string;
  pages: [number, number, number][]; // width, height and bleed, in points
}

interface Room {
  most: number | null; // characters
}

interface Region {
  x: number;
  y: number;
  width: number;
  height: number;
}

interface Folder {
  folder: string;
  decks: ListedDeck[];
  starters: Starter[];
  languages: string[];
}

interface ListedDeck {
  id: string;
  title: string;
  file: string;
}

interface Starter {
  name: string;
  title: string;
  about: string;
  photos: string; // how many suit it
  deck_titles: Record<string, string>; // by language
  takes_people: boolean;
  room: number; // for how many people, where it fills the rest
  audiences: string[];
}

interface Progress {
  doing: string;
  upload_bytes: number;
  zip_bytes: number;
}

interface Models {
  installed: boolean;
  about: string;
}

interface Orders {
  starts: OrderRecord[];
  unordered: OrderRecord | null;
}

interface OrderRecord {
  path: string;
  ordered: boolean;
  when: string;
  summary: string;
}

interface Outcome {
  ok: boolean;
  problems: Problem[];
}

interface NotBuilt extends Outcome {
  files: [];
}

interface Built extends Outcome, Edition {
  folder: string;
  shop: string;
  zip: string;
  shop_zip: string;
  order: Order;
  proof: string;
  files: BuiltFile[];
}

interface Order {
  is_letter: boolean;
  is_whole: boolean;
  opening: string[];
  sections: OrderSection[];
  closing: string[];
  preface: OrderSection[];
  at_home: string[];
  text: string;
  body: string;
}

interface OrderSection {
  heading: string;
  lines: OrderLine[];
  first_step: number | null;
}

interface OrderLine {
  text: string;
  details: OrderDetail[];
}

interface OrderDetail {
  text: string;
  picture: string;
}

interface BuiltFile {
  name: string;
  about: string;
  for_shop: boolean;
  count: number;
}

// ---- The page's own types.

/** Falsy children are left out, so that `condition && element(...)` works. */
type Child = Node | string | false | 0 | null | undefined;
type Tag = keyof HTMLElementTagNameMap;
type ElementOf<Name> = HTMLElementTagNameMap[Tag & (Name extends `${infer First}.${string}` ? First : Name)];
type Properties<Name> = Partial<ElementOf<Name>> & { [attribute: `${"aria" | "data"}-${string}`]: string };

type Side = "front" | "back";
type OpenCard = (key: number | undefined, options?: { isNew?: boolean; on?: string }) => void;
type ShowStatus = (text: string) => void;
type Control = {
  shape?: "line" | "text" | "number" | "colour" | "choice" | "switch";
  label?: string;
  help?: string;
  least?: number;
};

/** People go by their key, and photos by their name. An empty text means none. */
interface ImportChoices {
  columns: Record<string, number | "">;
  photos: Record<string, string>;
  included: Record<string, boolean>;
  names: Record<string, string>;
}

/** What a page does with its table of people. */
interface ProposalUse {
  label: string; // of the button that confirms
  source?: string; // the starter, where there is no deck yet
  confirm?: () => Promise<void>; // if it is refused, the table stays open
  confirmed: () => void;
}

/** One value that can be edited: a setting of the deck, or a field of a card. */
type Target = SettingTarget | FieldTarget;
type SettingTarget = { label: string; setting: string; key?: undefined; field?: undefined };
type FieldTarget = { label: string; setting?: undefined; key: number; field: string };

interface Draft {
  target: Target;
  text: string;
  base: string | undefined; // the saved value that it was typed over
  undoGroup?: string;
  refusal?: Reason | null;
  timer?: number;
  refusedAt?: number; // the edition, if the fault is in the text
  saving?: Promise<void>;
}
