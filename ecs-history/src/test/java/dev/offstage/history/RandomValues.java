package dev.offstage.history;

import com.artemis.Component;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.ObjectMap;
import com.badlogic.gdx.utils.Pool;
import dev.offstage.core.Core;
import dev.offstage.core.ValueMarks;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A game whose state is large and nested values, which it changes at random. Their texts show content, iteration order,
 * aliasing, and whether each key can be found.
 */
public final class RandomValues implements RecordedRun.Subject {
    private static final int ENTITIES = 5;

    /** Hashes by a name that changes, and by its owner's. */
    static final class Member {
        Web web;
        int name;

        @Override
        public int hashCode() {
            return 31 * name + web.salt;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Member member && member.name == name && member.web.salt == web.salt;
        }

        @Override
        public String toString() {
            return "m" + name;
        }
    }

    static class Cell {
        float level;
        Cell next;
        Object cargo;
        final List<Cell> others = new ArrayList<>();
    }

    static final class PooledCell extends Cell implements Pool.Poolable {
        @Override
        public void reset() {}
    }

    record Pair(Cell cell, int number) {}

    public static class Grids extends Component {
        int[] flat = new int[1300];
        final long[][] jagged = {new long[3], new long[600], null};
        float[] floats = new float[520];
        Object anyArray = new byte[0];

        @Override
        public String toString() {
            int[] floatBits = new int[floats.length];
            for (int i = 0; i < floats.length; i++) {
                floatBits[i] = RandomWorld.bits(floats[i]);
            }
            return flat.length + " " + Arrays.deepHashCode(new Object[] {flat, jagged, floatBits}) + " "
                    + Arrays.deepToString(new Object[] {anyArray});
        }
    }

    public static class Lists extends Component {
        final List<Object> list = new ArrayList<>();
        final Deque<Object> queue = new ArrayDeque<>();
        final IntArrayList numbers = new IntArrayList();
        final Array<Object> array = new Array<>();
        Map<Integer, Object> map = new HashMap<>();
        final Map<Integer, Object> recent = new LinkedHashMap<>(4, 0.75f, true);
        final TreeMap<Integer, Object> sorted = new TreeMap<>();

        @Override
        public String toString() {
            IdentityHashMap<Object, Integer> seen = new IdentityHashMap<>();
            return Stream.of(list, queue, numbers, Arrays.asList(array.toArray()), map.keySet(), map.values())
                            .map(values -> text(values, seen).hashCode() + "/" + values.size())
                            .toList()
                    + " " + recent.keySet() + text(recent.values(), seen) + sorted.keySet()
                    + text(sorted.values(), seen);
        }
    }

    public static class Web extends Component {
        Cell root = new Cell();
        final Guild guild = new Guild();
        int salt;

        @Override
        public String toString() {
            return text(List.of(root), new IdentityHashMap<>())
                    + guild.members
                    + guild.ranks.size
                    + guild.members.stream()
                            .map(it -> guild.members.contains(it) + " " + guild.ranks.get(it))
                            .toList();
        }
    }

    static final class Guild {
        final Set<Member> members = new HashSet<>();
        final ObjectMap<Member, Integer> ranks = new ObjectMap<>();
    }

    /** Tracked, with marks. */
    static final class Land {
        int[][] tiles = new int[3][700];
        final List<Cell> herd = new ArrayList<>();
        final IntArrayList trail = new IntArrayList();
    }

    private final Game game;
    private final Random random;
    private final int[] entities;
    private final Land land = new Land();
    private final ValueMarks marks;

    RandomValues(long seed, Core.Builder core, History.Builder history) {
        game = new Game(core, history);
        random = new Random(seed);
        entities =
                IntStream.range(0, ENTITIES).map(unused -> game.world.create()).toArray();
        game.simulation
                .state()
                .track("random", random)
                .track("entities", entities)
                .track("land", land)
                .marked("land");
        marks = game.simulation.marks("land");
        game.logic = () -> {
            for (int i = random.nextInt(6); i > 0; i--) {
                act(random);
            }
        };
        IntStream.range(0, 600)
                .forEach(i -> game.add(entities[0], Lists.class).queue.add(item(random)));
    }

    /** Breadth first, with a cell that has been met as its number. */
    private static String text(Collection<?> values, IdentityHashMap<Object, Integer> seen) {
        StringBuilder text = new StringBuilder();
        List<Object> waiting = new ArrayList<>(values);
        for (int i = 0; i < waiting.size(); i++) {
            Object value = waiting.get(i);
            if (value instanceof Cell cell && seen.putIfAbsent(cell, seen.size()) == null) {
                text.append(cell instanceof PooledCell ? 'p' : 'c')
                        .append(RandomWorld.bits(cell.level))
                        .append('/')
                        .append(cell.others.size());
                Collections.addAll(waiting, cell.next, cell.cargo);
                waiting.addAll(cell.others);
            } else if (value instanceof Pair pair) {
                text.append("pair").append(pair.number());
                waiting.add(pair.cell());
            } else {
                text.append(value instanceof Cell ? "@" + seen.get(value) : value instanceof Web ? "owner" : value);
            }
            text.append(' ');
        }
        return text.toString();
    }

    @Override
    public Game game() {
        return game;
    }

    @Override
    public List<Class<? extends Component>> types() {
        return List.of(Grids.class, Lists.class, Web.class);
    }

    @Override
    public void act(Random dice) {
        int index = dice.nextInt(ENTITIES);
        int roll = dice.nextInt(100);
        if (roll == 0 && index > 0) {
            game.world.delete(entities[index]);
            entities[index] = game.world.create();
        } else if (roll == 1 && index > 0) {
            game.world.getMapper(types().get(dice.nextInt(3))).remove(entities[index]);
        } else if (roll < 20) {
            change(game.add(entities[index], Grids.class), dice);
        } else if (roll < 55) {
            change(game.add(entities[index], Lists.class), dice);
        } else if (roll < 85) {
            change(game.add(entities[index], Web.class), dice);
        } else {
            changeLand(dice);
        }
    }

    private static void change(Grids grids, Random dice) {
        switch (dice.nextInt(8)) {
            case 0 -> grids.flat = Arrays.copyOf(grids.flat, 500 + dice.nextInt(900));
            case 1 -> Arrays.fill(grids.flat, dice.nextInt(250), 250 + dice.nextInt(250), dice.nextInt());
            case 2 -> Collections.rotate(Arrays.asList(grids.jagged), 1);
            case 3 ->
                Stream.of(grids.jagged)
                        .filter(Objects::nonNull)
                        .forEach(row -> row[dice.nextInt(row.length)] = dice.nextLong());
            case 4 -> grids.floats[dice.nextInt(4) * 170] = Float.intBitsToFloat(0x7FC00000 | dice.nextInt(3));
            case 5 ->
                grids.anyArray = List.of(
                                new byte[] {(byte) dice.nextInt()},
                                new char[] {'a', (char) (0xE000 + dice.nextInt(99))},
                                new boolean[] {dice.nextBoolean(), true},
                                new double[dice.nextInt(3)],
                                new short[] {-1},
                                new String[] {"a", null},
                                "none")
                        .get(dice.nextInt(7));
            default -> grids.flat[dice.nextInt(grids.flat.length)] = dice.nextInt();
        }
    }

    private static Object item(Random dice) {
        return switch (dice.nextInt(4)) {
            case 0 -> dice.nextInt(3);
            case 1 -> "s" + dice.nextInt(50);
            case 2 -> dice.nextLong();
            default -> cell(dice);
        };
    }

    private static Cell cell(Random dice) {
        Cell cell = dice.nextInt(5) == 0 ? new PooledCell() : new Cell();
        cell.level = dice.nextInt(99);
        return cell;
    }

    private static void change(Lists lists, Random dice) {
        List<Object> list = lists.list;
        int count = dice.nextInt(8) == 0 ? dice.nextInt(40) : 1;
        int operation = dice.nextInt(14);
        for (int i = 0; i < count; i++) {
            int at = dice.nextInt(list.size() + 1);
            switch (operation) {
                case 0, 1 -> list.add(at, dice.nextInt(9) == 0 && at > 0 ? list.get(dice.nextInt(at)) : item(dice));
                case 2 -> list.subList(at, Math.min(list.size(), at + 2)).clear();
                case 3 -> Collections.shuffle(list.subList(at, list.size()), dice);
                case 4 ->
                    list.stream()
                            .skip(at)
                            .filter(Cell.class::isInstance)
                            .limit(2)
                            .forEach(it -> ((Cell) it).level++);
                case 5, 6 -> {
                    lists.queue.add(item(dice));
                    lists.queue.remove();
                }
                case 7 -> lists.queue.addFirst(item(dice));
                case 8 -> lists.numbers.add(dice.nextInt(lists.numbers.size() + 1), dice.nextInt(3) - 1);
                case 9 -> {
                    lists.array.insert(dice.nextInt(lists.array.size + 1), item(dice));
                    lists.array.truncate(dice.nextInt(90));
                    lists.numbers.removeElements(0, Math.min(1, lists.numbers.size()));
                }
                case 10 -> lists.map.putAll(Map.of(dice.nextInt(300), item(dice)));
                case 11 -> {
                    lists.map.remove(dice.nextInt(300));
                    lists.map = dice.nextInt(30) > 0
                            ? lists.map
                            : dice.nextBoolean() ? new HashMap<>() : new HashMap<>(dice.nextInt(70));
                }
                case 12 -> lists.recent.computeIfAbsent(dice.nextInt(25), key -> item(dice));
                default -> lists.sorted.compute(dice.nextInt(40), (key, old) -> old == null ? item(dice) : null);
            }
        }
    }

    private static Cell wander(Cell root, Random dice) {
        Cell cell = root;
        for (int steps = dice.nextInt(8); steps > 0; steps--) {
            int way = dice.nextInt(cell.others.size() + 1);
            cell = way < cell.others.size() ? cell.others.get(way) : cell.next != null ? cell.next : cell;
        }
        return cell;
    }

    private static void change(Web web, Random dice) {
        Cell cell = wander(web.root, dice);
        switch (dice.nextInt(12)) {
            case 0 -> {
                Cell first = cell(dice);
                first.next = web.root;
                web.root = dice.nextInt(3) == 0 ? cell : first;
            }
            case 1 -> {
                Cell inserted = cell(dice);
                inserted.next = cell.next;
                cell.next = inserted;
            }
            case 2 -> cell.next = dice.nextInt(4) == 0 ? null : wander(web.root, dice);
            case 3, 4 -> cell.others.add(0, dice.nextBoolean() ? cell(dice) : wander(web.root, dice));
            case 5 -> cell.others.removeIf(other -> dice.nextInt(3) == 0);
            case 6 ->
                cell.cargo = List.of(web, item(dice), new Pair(new Cell(), 3)).get(dice.nextInt(3));
            case 7, 8 -> rename(web, dice);
            default -> cell.level += 0.25f;
        }
    }

    /** Takes the members out, changes what they hash by, and puts them back. */
    private static void rename(Web web, Random dice) {
        List<Member> members = new ArrayList<>(web.guild.members);
        web.guild.members.clear();
        web.guild.ranks.clear();
        if (dice.nextBoolean()) {
            web.salt = dice.nextInt(99);
        } else if (members.size() < 6 && dice.nextBoolean()) {
            members.add(new Member());
            members.get(members.size() - 1).web = web;
        } else if (!members.isEmpty()) {
            members.get(dice.nextInt(members.size())).name = dice.nextInt(99);
        }
        web.guild.members.addAll(members);
        members.forEach(member -> web.guild.ranks.put(member, member.name));
    }

    private void changeLand(Random dice) {
        int[] row = land.tiles[dice.nextInt(3)];
        int x = dice.nextInt(600);
        switch (dice.nextInt(12)) {
            case 0 -> {
                land.tiles[dice.nextInt(3)] = row.clone();
                marks.mark(land.tiles);
            }
            case 1 -> land.tiles = dice.nextInt(4) == 0 ? land.tiles.clone() : land.tiles;
            case 2 -> {
                marks.mark(row, x, x + 100);
                Arrays.fill(row, x, x + 100, x);
            }
            case 3 -> {
                land.herd.add(dice.nextInt(land.herd.size() + 1), cell(dice));
                land.herd
                        .subList(Math.min(20, land.herd.size()), land.herd.size())
                        .clear();
                marks.mark(land.herd);
            }
            case 4, 5 ->
                land.herd.stream().skip(dice.nextInt(20)).limit(1).forEach(cell -> {
                    cell.level++;
                    cell.cargo = item(dice);
                    marks.mark(cell);
                });
            case 6 -> {
                land.trail.add(x);
                marks.mark(land.trail);
            }
            default -> {
                row[x]++;
                marks.mark(row, x);
            }
        }
    }

    @Override
    public String describe() {
        StringBuilder text = new StringBuilder(game.simulation.tick() + " " + Arrays.deepHashCode(land.tiles));
        text.append(land.trail).append(text(land.herd, new IdentityHashMap<>()));
        for (int entity : entities) {
            text.append('\n')
                    .append(entity)
                    .append(" #")
                    .append(game.simulation.stableId(entity))
                    .append(" has");
            types().forEach(type -> text.append(" | ").append(game.get(entity, type)));
        }
        return text.toString();
    }
}
