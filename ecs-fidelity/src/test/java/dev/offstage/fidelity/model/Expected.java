package dev.offstage.fidelity.model;

import dev.offstage.core.Edit;
import dev.offstage.fidelity.model.Past.Order;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What the manual says of where the world is and what its timeline keeps, in terms of input alone. */
final class Expected {
    /** One line of play: its records by tick, its undo points, the commands that waited when it was left, and those of them that the other line had applied. */
    record Line(NavigableMap<Long, Past> records, List<Point> points, List<Waiting> waited, List<Waiting> withheld) {
        Line(NavigableMap<Long, Past> records, List<Point> points) {
            this(records, points, new ArrayList<>(), new ArrayList<>());
        }

        Line copy() {
            return new Line(new TreeMap<>(records), new ArrayList<>(points));
        }

        List<Waiting> submittedAfter(long tick) {
            return points.stream()
                    .filter(it -> it.past.tick > tick)
                    .flatMap(it -> it.submitted.stream())
                    .toList();
        }
    }

    /** Two with the same order differ in their serial numbers. */
    record Waiting(long due, Order order, int serial) {}

    /** An undo point: where its step began, the commands that waited there, those that the step submitted, and its last tick. */
    record Point(Past past, List<Waiting> waiting, List<Waiting> submitted, long end) {}

    private record Undone(Line line, long tick, List<Waiting> waitingBefore, List<Waiting> waitingAfter) {}

    /** Where the world is. */
    Past here = new Past();

    /** Where the timeline began: at the start, or at the last load. */
    Past root = here;

    /** The tick of the last record or move. */
    long cursor;

    Line line = new Line(new TreeMap<>(), new ArrayList<>());
    final Map<Long, Line> branches = new HashMap<>();
    final List<Waiting> waiting = new ArrayList<>();
    private final Deque<Undone> undone = new ArrayDeque<>();

    /** Commands that wait only while the world stays where a redo has put it. The ticks ahead have them already. */
    private List<Waiting> lent = List.of();

    /** All that waited at that redo's tick, until the line changes. */
    private List<Waiting> loan = List.of();

    private long loanTick;

    /** Commands whose steps lie ahead of the world, and all that waited before those were taken out. */
    private List<Waiting> held = List.of();

    private List<Waiting> order = List.of();

    NavigableMap<Long, Past> records() {
        return line.records;
    }

    long newest() {
        return records().lastKey();
    }

    boolean isInPast() {
        return here.tick == cursor && cursor < newest();
    }

    boolean isAtRecord() {
        return here == records().get(cursor);
    }

    void tick(float delta) {
        here = tickAfter(here, delta, waiting);
    }

    /** Takes the commands that are due out of the list. */
    static Past tickAfter(Past past, float delta, List<Waiting> waiting) {
        List<Waiting> due =
                waiting.stream().filter(it -> it.due <= past.tick + 1).toList();
        waiting.removeAll(due);
        return past.thenTick(delta, due.stream().map(Waiting::order).toList());
    }

    void record() {
        records().tailMap(cursor, false).clear();
        line.points.removeIf(point -> here.since(point.past) == null);
        lent = List.of();
        held = List.of();
        loan = here.tick == cursor && loanTick < cursor ? loan : List.of();
        cursor = here.tick;
        records().put(cursor, here);
    }

    /** What undo, redo, switching and a rollback begin with. */
    void recordUnlessInPast() {
        if (!isInPast()) {
            record();
        }
    }

    void seek(long tick) {
        cursor = tick;
        here = records().get(tick);
        takeBackLent();
        if (tick == loanTick) {
            lent = loan.stream().filter(it -> !waiting.contains(it)).toList();
            waitFirst(loan);
        }
        order = List.copyOf(waiting);
        held = waiting.stream().filter(line.submittedAfter(tick)::contains).toList();
        waiting.removeAll(held);
    }

    /** What would wait at the newest tick. */
    private List<Waiting> waitingAtEnd() {
        return Stream.concat(order.stream().filter(it -> !held.isEmpty()), waiting.stream())
                .filter(it -> held.contains(it) || (waiting.contains(it) && !lent.contains(it)))
                .distinct()
                .toList();
    }

    /** The line, to keep as a branch. */
    Line copyOfLine() {
        Line copy = line.copy();
        copy.waited.addAll(waitingAtEnd());
        return copy;
    }

    private void takeBackLent() {
        List<Waiting> atEnd = waitingAtEnd();
        waiting.clear();
        waiting.addAll(atEnd);
        lent = List.of();
        held = List.of();
    }

    /** Has these wait, ahead of the others that do. */
    private void waitFirst(List<Waiting> commands) {
        waiting.removeAll(commands);
        waiting.addAll(0, commands);
    }

    void markPoint(Past before, List<Waiting> waitingBefore) {
        List<Waiting> submitted = new ArrayList<>(waiting);
        submitted.removeAll(waitingBefore);
        line.points.add(new Point(before, waitingBefore, submitted, here.tick));
        undone.clear();
    }

    boolean undo() {
        recordUnlessInPast();
        int index =
                (int) line.points.stream().filter(it -> it.past.tick <= cursor).count() - 1;
        if (index < 0) {
            return false;
        }
        Past point = line.points.get(index).past;
        takeBackLent();
        loan = List.of();
        List<Waiting> before = List.copyOf(waiting);
        line.points.subList(index, line.points.size()).forEach(it -> waiting.removeAll(it.submitted));
        waitFirst(line.points.get(index).waiting);
        undone.push(new Undone(line.copy(), line.points.get(index).end, before, List.copyOf(waiting)));
        line.points.subList(index, line.points.size()).clear();
        records().tailMap(point.tick, true).clear();
        records().put(point.tick, point);
        seek(point.tick);
        return true;
    }

    int redoPoints() {
        return undone.size();
    }

    boolean redo() {
        if (undone.isEmpty()) {
            return false;
        }
        recordUnlessInPast();
        Undone last = undone.pop();
        line = last.line;
        loan = List.of();
        seek(newest());
        waiting.removeAll(last.waitingAfter);
        waitFirst(last.waitingBefore);
        seek(records().floorKey(last.tick));
        if (isInPast()) {
            Point point = line.points.stream()
                    .filter(it -> it.past.tick <= cursor)
                    .reduce((earlier, later) -> later)
                    .orElseThrow();
            if (point.end == cursor) {
                loan = new ArrayList<>(point.waiting);
                loan.removeIf(it -> point.past.tick < cursor && it.due <= cursor);
                loan.addAll(point.submitted);
                loan.removeIf(it -> here.hasApplied(it.order) && !point.past.hasApplied(it.order));
                loanTick = cursor;
                seek(cursor);
            }
        }
        return true;
    }

    /** Returns the line that it leaves. */
    Line switchTo(long branch) {
        recordUnlessInPast();
        Line left = copyOfLine();
        line = branches.remove(branch);
        loan = List.of();
        undone.clear();
        seek(newest());
        waiting.stream().filter(it -> here.hasApplied(it.order)).forEach(left.withheld::add);
        waiting.removeAll(left.withheld);
        List<Waiting> ofSteps = line.submittedAfter(-1);
        waiting.removeIf(it -> left.submittedAfter(-1).contains(it) && !ofSteps.contains(it));
        waitFirst(line.waited.stream()
                .filter(it -> line.withheld.contains(it) || ofSteps.contains(it) || waiting.contains(it))
                .toList());
        return left;
    }

    void rollBack(long tick, int player, List<Edit> commands) {
        Map<Past, Past> made = new HashMap<>();
        loan = List.of();
        records().replaceAll((at, past) -> past.corrected(tick, player, commands, made));
        line.points.replaceAll(
                it -> new Point(it.past.corrected(tick, player, commands, made), it.waiting, it.submitted, it.end));
        undone.clear();
        seek(newest());
    }

    /** Starts a new timeline at a moment. */
    void load(Past saved, List<Waiting> savedWaiting) {
        here = saved;
        root = saved;
        line = new Line(new TreeMap<>(), new ArrayList<>());
        branches.clear();
        undone.clear();
        waiting.clear();
        waiting.addAll(savedWaiting);
        loan = List.of();
        record();
    }
}
