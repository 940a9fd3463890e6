// The JSON of package-info.java, and what the page's parts hand each other. Only the type checker reads this file.

/** @typedef {{id: number, title: string}} Named */
/** @typedef {{id: number, name: string, fork: number, newest: number}} Branch */
/** @typedef {{tick: number, player: number, text: string}} Command */

/**
 * @typedef {object} Status
 * @property {number} now
 * @property {{oldest: number, newest: number} | null} kept
 * @property {Branch[]} branches
 * @property {{name: string, tick: number}[]} undoPoints
 * @property {boolean} canSeek
 * @property {boolean} hasRooms
 * @property {{name: string, first: number, last: number, notes: string[]}[]} files
 */

/**
 * @typedef {object} Writer
 * @property {number} tick
 * @property {string} kind
 * @property {string} name
 * @property {number | null} player
 * @property {Named | null} entity
 * @property {Named | null} other
 */

/**
 * @typedef {object} TreeNode
 * @property {string} path
 * @property {string} name
 * @property {string | null} text
 * @property {string | null} was
 * @property {boolean} changed
 * @property {boolean} number
 * @property {Named | null} refers
 * @property {number | null} size
 * @property {TreeNode[]} children
 */

/** @typedef {{path: string, before: string | null, after: string | null}} Change */
/** @typedef {{id: number, title: string, room: string | null, summary: string, gone: number | null}} Found */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {{id: number, name: string, box: Box | null, level: string | null, neighbours: string[]}} Room */
/** @typedef {{tick: number, shownAt: number, what: string, entity: Named, room: string | null, cause: Writer | null}} DiaryEntry */
/** @typedef {{entity: Named, fields: {path: string, left: string | null, right: string | null}[]}} Differing */
/** @typedef {{tick: number, agreedTick: number, leftInput: string, rightInput: string, fields: string[]}} FirstDifference */

/**
 * The answer to each call.
 *
 * @typedef {object} Answers
 * @property {Status} status
 * @property {{tick: number, previous: number, next: number, commands: Command[]}} tick
 * @property {{tick: number, digest: string}} digest
 * @property {{total: number, commands: Command[]}} commands
 * @property {{tick: number}} seek
 * @property {{parts: {name: string, count: number, own: boolean}[]}} parts
 * @property {{candidates: number, entities: Found[], next: number | null}} entities
 * @property {{tick: number, previous: number, title: string, alive: boolean, bookkeeping: string[], value: TreeNode}} entity
 * @property {{created: number | null, deleted: number | null, last: number | null}} life
 * @property {{from: number, to: number, ticks: number[], values: (number | null)[], thinned: boolean}} values
 * @property {{tick: number | null}} change
 * @property {{tick: number | null, writes: {cause: Writer, changes: Change[]}[]}} why
 * @property {{rooms: Room[]}} rooms
 * @property {{from: number, to: number, earlier: boolean, entries: DiaryEntry[], unexplained: string | null}} diary
 * @property {{files: string[], first: FirstDifference | null}} comparison
 * @property {{tick: number, leftCommands: Command[], rightCommands: Command[], entities: Differing[], next: number | null}} differences
 * @property {{watchedTicks: number, findings: {kind: string, path: string, detail: string}[], configuration: string}} audit
 * @property {{total: number, byType: {name: string, bytes: number}[], shortfall: string | null}} bytes
 */

/** @typedef {Record<string, string | number | boolean | null | undefined>} Parameters */

/**
 * What is on show.
 *
 * @typedef {object} Scene
 * @property {import("./route.js").Route} route
 * @property {Status} status
 * @property {{oldest: number, newest: number}} kept
 * @property {number} tick the chosen one, or the present
 * @property {Parameters} line the branch and the side, which every call needs
 * @property {string} epoch changes when the past may have been replaced, so that old answers are asked for again
 */

export {};
