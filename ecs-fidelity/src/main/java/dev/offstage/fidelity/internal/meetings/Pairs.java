package dev.offstage.fidelity.internal.meetings;

import com.artemis.ComponentMapper;
import com.artemis.World;
import dev.offstage.core.ChangeMarks;
import dev.offstage.core.Simulation;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The pairs of entities that have met and not yet parted. It writes the {@link Company} of the first of each pair, and keeps for both a sorted list of
 * <em>links</em>: the other's entity, the rule's index, and whether this one is the first.
 */
final class Pairs {
    /** The most rules. Each brings at most two kinds, and a set of kinds is a {@code long}. */
    static final int MAX_RULES = 32;

    /** A meeting or a parting that the game has yet to hear of. The order is that of the telling. */
    record Change(boolean meet, MeetingRule rule, Presence first, Presence second) implements Comparable<Change> {
        @Override
        public int compareTo(Change other) {
            int order = Boolean.compare(meet, other.meet);
            order = order != 0 ? order : Long.compare(first.stableId, other.first.stableId);
            order = order != 0 ? order : Long.compare(second.stableId, other.second.stableId);
            return order != 0 ? order : Integer.compare(rule.index, other.rule.index);
        }
    }

    final List<Change> changes = new ArrayList<>();
    MeetingRule[] rules = {};
    private final Simulation simulation;
    private final ComponentMapper<Company> companies;
    private final ChangeMarks marks;
    private final PresenceIndex presences;

    Pairs(World world, PresenceIndex presences) {
        this.presences = presences;
        simulation = world.getSystem(Simulation.class);
        companies = world.getMapper(Company.class);
        marks = simulation.marks(Company.class);
    }

    Presence other(long link) {
        return presences.obtain((int) (link / (2 * MAX_RULES)));
    }

    MeetingRule rule(long link) {
        return rules[(int) (link / 2 % MAX_RULES)];
    }

    static boolean isFirst(long link) {
        return link % 2 == 1;
    }

    boolean areTogether(MeetingRule rule, Presence first, Presence second) {
        return hasLink(first, rule, second, true);
    }

    /** The same, from the list of either of the two. */
    static boolean hasLink(Presence presence, MeetingRule rule, Presence other, boolean isFirst) {
        return indexOf(presence.partners, link(rule, other, isFirst)) >= 0;
    }

    /** Makes two meet that were apart, or part that were together. */
    void change(boolean meet, MeetingRule rule, Presence first, Presence second) {
        link(meet, rule, first, second);
        write(meet, rule, first, second);
        changes.add(new Change(meet, rule, first, second));
    }

    /** Ends, with no report, the meetings of an entity that the game has deleted. */
    void deleted(Presence presence) {
        while (!presence.partners.isEmpty()) {
            long link = presence.partners.topLong();
            unlink(presence, link);
            if (!isFirst(link) && simulation.isAlive(other(link).entity)) {
                write(false, rule(link), other(link), presence);
            }
        }
    }

    /** Drops all links of an entity that a restore has deleted or written, and adds those who have to {@link #read} theirs again. */
    void forget(Presence presence, IntSet toRead) {
        while (!presence.partners.isEmpty()) {
            long link = presence.partners.topLong();
            unlink(presence, link);
            if (!isFirst(link)) {
                toRead.add(other(link).entity);
            }
        }
    }

    /** Adds the links that an entity's component names. Those of a rule that this world lacks stay unread. */
    void read(int entity) {
        if (!simulation.isAlive(entity) || !companies.has(entity)) {
            return;
        }
        LongArrayList seconds = companies.get(entity).seconds;
        for (int i = 0; i < seconds.size(); i++) {
            int second = simulation.entity(seconds.getLong(i) / MeetingRule.CODES);
            for (MeetingRule rule : rules) {
                if (second >= 0 && rule.code == seconds.getLong(i) % MeetingRule.CODES) {
                    link(true, rule, identified(entity), identified(second));
                }
            }
        }
    }

    private Presence identified(int entity) {
        Presence presence = presences.obtain(entity);
        presence.stableId = simulation.stableId(entity);
        return presence;
    }

    private void write(boolean together, MeetingRule rule, Presence first, Presence second) {
        set(companies.create(first.entity).seconds, second.stableId * MeetingRule.CODES + rule.code, together);
        marks.mark(first.entity);
    }

    private void unlink(Presence presence, long link) {
        link(false, rule(link), isFirst(link) ? presence : other(link), isFirst(link) ? other(link) : presence);
    }

    private static void link(boolean together, MeetingRule rule, Presence first, Presence second) {
        set(first.partners, link(rule, second, true), together);
        set(second.partners, link(rule, first, false), together);
    }

    private static long link(MeetingRule rule, Presence other, boolean first) {
        return 2 * ((long) other.entity * MAX_RULES + rule.index) + (first ? 1 : 0);
    }

    private static void set(LongArrayList sorted, long value, boolean member) {
        int index = indexOf(sorted, value);
        if (member && index < 0) {
            sorted.add(-index - 1, value);
        } else if (!member && index >= 0) {
            sorted.removeLong(index);
        }
    }

    private static int indexOf(LongArrayList sorted, long value) {
        return Arrays.binarySearch(sorted.elements(), 0, sorted.size(), value);
    }
}
