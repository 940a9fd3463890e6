/**
 * A web page that shows a game's past, and says why. Start with {@link dev.offstage.inspector.Inspector}.
 *
 * <h2>The JSON</h2>
 *
 * <p>The page uses only these calls, and scripts can too. They lie under {@code api/} at the printed address, as in
 * {@code api/why?id=12&field=Health.hp&tick=3897}.
 *
 * <p>All are {@code GET} but {@code seek}. Those about the past also take {@code tick} (by default the newest; one that
 * was not recorded stands for the last that was), {@code branch} (an id from {@code status}) and {@code side}
 * ({@code left} or {@code right}, with two replays). {@code id} is a stable id and {@code field} a path. A <i>name</i>
 * is {@code {id, title}}, and a <i>cause</i> is {@code {tick, kind, name, player, entity, other, text}}, where
 * {@code entity} and {@code other} are names or null. Values are text, and null where they do not exist.
 *
 * <dl>
 *   <dt>{@code status}
 *   <dd>{@code now}, {@code kept: {oldest, newest}}, {@code branches: [{id, name, fork, newest}]}, {@code undoPoints:
 *       [{name, tick}]}, {@code canSeek}, {@code hasRooms}, {@code files: [{name, first, last, notes}]}
 *   <dt>{@code tick}, with {@code limit}
 *   <dd>{@code tick}, {@code previous}, {@code next}, {@code commands: [{tick, player, text}]}
 *   <dt>{@code digest}
 *   <dd>{@code tick}, {@code digest} in hexadecimal
 *   <dt>{@code commands}, with {@code from}, {@code limit}
 *   <dd>{@code total}, and {@code commands} up to {@code tick}, thinned evenly to the limit
 *   <dt>{@code parts}
 *   <dd>{@code tick}, {@code parts: [{name, count, own}]}, where {@code own} is false for the library's bookkeeping
 *   <dt>{@code entities}, with {@code has} (a part), {@code room} (its id), {@code where}, {@code gone}, {@code after},
 *       {@code limit}
 *   <dd>{@code tick}, {@code candidates} (how many it had to look at in all), {@code entities: [{id, title, room,
 *       summary, gone}]}, and {@code next} to give as {@code after}
 *   <dt>{@code entity}, with {@code id}, {@code field}, {@code skip}
 *   <dd>{@code tick}, {@code previous}, {@code id}, {@code title}, {@code alive}, {@code bookkeeping} (names of parts),
 *       {@code value: {path, name, text, was, changed, number, refers, size, children}}. It holds two levels, and 100
 *       children from {@code skip} on. A large object has a null {@code size} and no changes marked, until it is asked
 *       for as the {@code field}.
 *   <dt>{@code life}, with {@code id}
 *   <dd>{@code id}, {@code created}, {@code deleted}, {@code last} (the last kept tick on which it lives)
 *   <dt>{@code values}, with {@code id}, {@code field}, {@code from}, {@code limit}
 *   <dd>{@code from}, {@code to}, and the {@code ticks} of a number's changes with its {@code values}; {@code thinned}
 *       if there were more than the limit
 *   <dt>{@code change}, with {@code id}, {@code field}, {@code next}
 *   <dd>{@code tick} of the change before the given one, or with {@code next=true} after it
 *   <dt>{@code why}, with {@code id}, {@code field}, {@code limit}
 *   <dd>{@code tick}, {@code writes: [{cause, changes: [{path, before, after}]}]}. If nobody wrote it on the given
 *       tick, this is its last change before. With no field, it is the entity's deletion, or while it lives its
 *       creation.
 *   <dt>{@code rooms}
 *   <dd>{@code tick}, {@code rooms: [{id, name, box, level, neighbours}]}
 *   <dt>{@code diary}, with {@code room}, {@code limit}
 *   <dd>{@code from}, {@code to}, {@code earlier} (whether to ask again with {@code from} as {@code tick}),
 *       {@code unexplained}, and latest first {@code entries: [{tick, shownAt, what, entity, room, cause}]}
 *   <dt>{@code comparison}
 *   <dd>{@code files}, {@code first: {tick, agreedTick, leftInput, rightInput, fields, text}} or null
 *   <dt>{@code differences}, with {@code after}, {@code limit}
 *   <dd>{@code tick}, {@code leftCommands}, {@code rightCommands}, {@code entities: [{entity, fields: [{path, left,
 *       right}]}]}, {@code next}
 *   <dt>{@code audit}
 *   <dd>{@code watchedTicks}, {@code findings: [{kind, path, detail}]}, {@code configuration}
 *   <dt>{@code bytes}
 *   <dd>{@code total}, {@code byType: [{name, bytes}]}, {@code shortfall}
 *   <dt>{@code seek} ({@code POST}), with {@code tick}
 *   <dd>{@code tick}. It moves the game, or plays open replays so that the tick is kept.
 * </dl>
 *
 * <p>An error is {@code {status, error}}, with that HTTP status:
 *
 * <ul>
 *   <li>400, 404, 405: a bad parameter, call or method.
 *   <li>403: a wrong token, host or origin, or a read-only inspector.
 *   <li>410: the tick or the branch is not kept.
 *   <li>413, 414, 429: a body, an address of more than 4,096 characters, or more than 32 requests at once.
 *   <li>422, 500: the query was refused, or the game threw during it.
 *   <li>503: the game has given the inspector no turn for five seconds.
 * </ul>
 *
 * <p>With {@code Accept: application/x-ndjson}, a slow call sends lines of {@code {"progress": 0.4}}, and then
 * {@code {"answer": ...}} or the error. Hanging up on those lines cancels it.
 */
@NullMarked
package dev.offstage.inspector;

import org.jspecify.annotations.NullMarked;
