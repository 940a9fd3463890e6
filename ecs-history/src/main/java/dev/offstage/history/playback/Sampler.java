package dev.offstage.history.playback;

import com.artemis.Component;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.table.ComponentTable;
import dev.offstage.core.internal.table.FieldColumns;
import dev.offstage.core.internal.table.RowCopier;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.types.Primitive;
import dev.offstage.history.Timeline;
import dev.offstage.history.internal.timeline.Queries;
import dev.offstage.history.playback.internal.Arguments;
import dev.offstage.history.playback.internal.Blend;
import dev.offstage.history.playback.internal.Owners;
import dev.offstage.history.playback.internal.PlayPosition;
import dev.offstage.history.playback.internal.PlayPositions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads one component type between ticks, for drawing. It reads the history and writes only the caller's object, so no
 * sampled value reaches the simulation.
 *
 * <p>Floating-point fields blend linearly, also in small values such as vectors and colours, and quaternions take the
 * shorter arc. Everything else has the later tick's value, as the world does. Once warm, sampling allocates nothing but
 * copies of the arrays, collections and other objects with references that the component holds.
 *
 * <p>Use it on the world's thread.
 *
 * <p>A quaternion is a value with {@code x}, {@code y}, {@code z} and {@code w}, and a {@code slerp} method or a name
 * that starts with {@code Quat}. A blended angle is not wrapped into a range. A field that was written since the last
 * record shows only after the next. The timeline keeps up to four copies of each page that samplers read, within its
 * byte budget.
 */
public final class Sampler<T extends Component> {
    /** Tells from two rows of bits that the entity did not travel between them. */
    private interface Teleport {
        boolean between(long[] earlier, int at, long[] later);
    }

    private final PlayPositions positions;
    private final ComponentTable table;
    private final @Nullable Blend[] blends;
    private final FieldColumns fields;
    private final Teleport[] teleports;
    private final Rows sample;
    private final RowCopier copier;

    private Sampler(Builder<T> builder) {
        positions = builder.positions;
        table = builder.fields.table;
        blends = builder.blends.clone();
        fields = builder.fields;
        teleports = builder.teleports.toArray(new Teleport[0]);
        sample = new Rows(table, 0);
        copier = new RowCopier(table);
        positions.lead.recording.past().expectSampling();
    }

    /**
     * Starts with no angles and no teleports.
     *
     * @throws OffstageException if the type is derived, and so has no history
     */
    public static <T extends Component> Builder<T> builder(Playhead playhead, Class<T> type) {
        return new Builder<>(playhead.positions, new FieldColumns(playhead.positions.lead.queries.table(type)));
    }

    /**
     * Fills {@code out} with the entity's component at the playhead's moment. An entity or component that is new on the
     * world's tick has that tick's values.
     *
     * @param out the caller's own, best the same one each time; its derived fields are left alone
     * @return false, leaving {@code out} as it is, if no such component is recorded on the playhead's timelines
     * @throws OffstageException if {@code out} is the entity's own component
     */
    public boolean sample(int entity, T out) {
        PlayPosition position = positions.holding(entity);
        return position != null
                && !position.timeline.isEmpty()
                && fill(position, entity, position.index(), position.alpha(), out);
    }

    /**
     * As {@link #sample}, at any time, as for a point of a trail. A time that is not kept counts as the nearest that is.
     * It follows the entity that has the id now, or if the id is free, the one that had it last or will have it next.
     *
     * @param seconds in the {@link Timeline#seconds} of the entity's timeline; it must be finite
     * @return false also for a time at which the id was another entity's
     */
    public boolean sampleAt(int entity, double seconds, T out) {
        Arguments.finite("The time", seconds);
        PlayPosition position = positions.holding(entity);
        if (position == null || position.timeline.isEmpty()) {
            return false;
        }
        int index = position.indexAt(seconds);
        return Owners.isFollowed(position, entity, index)
                && fill(position, entity, index, position.alpha(index, seconds), out);
    }

    /**
     * As {@link #sampleAt(int, double, Component)}, for the entity that was an event's subject, whoever has its id now:
     * where an emitter was at a particle's birth.
     */
    public boolean sampleSubject(Event<?> event, double seconds, T out) {
        Arguments.finite("The time", seconds);
        int entity = event.subject();
        PlayPosition position = positions.holding(entity);
        if (position == null || position.timeline.isEmpty()) {
            return false;
        }
        int index = position.indexAt(seconds);
        return Owners.at(position, entity, index) == Owners.during(position, entity, event.seconds())
                && fill(position, entity, index, position.alpha(index, seconds), out);
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean fill(PlayPosition position, int entity, int index, double alpha, T out) {
        if (table.has(entity) && table.instance(entity) == out) {
            throw new OffstageException("Sampling into the entity's own " + table.label() + " would change the"
                    + " simulation. Sample into a new " + table.label() + "() that you keep for drawing.");
        }
        Queries queries = position.queries;
        long tick = position.ticks().tick(index);
        int row = queries.rowOf(entity);
        Rows later = queries.pageAt(table, entity, tick);
        if (!later.has(row)) {
            return false;
        }
        sample.set(0, later, row);
        if (alpha < 1) {
            long previous = position.ticks().tick(index - 1);
            Rows earlier = queries.pageAt(table, entity, previous);
            if (earlier.has(row) && Owners.at(position, entity, index) == Owners.at(position, entity, index - 1)) {
                blend(earlier, row, alpha);
            }
        }
        copier.copy(sample, out);
        sample.clearReferences(1);
        return true;
    }

    private void blend(Rows earlier, int row, double alpha) {
        int at = row * earlier.bitWidth;
        for (Teleport teleport : teleports) {
            if (teleport.between(earlier.bits, at, sample.bits)) {
                return;
            }
        }
        for (int column = 0; column < blends.length; column++) {
            Blend blend = blends[column];
            if (blend != null && fields.isPresent(earlier, row, column) && fields.isPresent(sample, 0, column)) {
                blend.apply(earlier.bits, at, sample.bits, alpha);
            }
        }
    }

    /**
     * Says what the fields mean. Name one as {@code "angle"}, {@code "position"} or {@code "position.x"}. A name that does
     * not fit is refused at once with an {@link OffstageException}.
     */
    public static final class Builder<T extends Component> {
        private final PlayPositions positions;
        private final FieldColumns fields;
        private final @Nullable Blend[] blends;
        private final List<Teleport> teleports = new ArrayList<>();

        private Builder(PlayPositions positions, FieldColumns fields) {
            this.positions = positions;
            this.fields = fields;
            blends = new @Nullable Blend[fields.table.bitWidth()];
            for (int i = 0; i < blends.length; i++) {
                if (fields.quaternionOf(i) == i) { // a quaternion has its blend at the first of its four columns
                    blends[i] = new Blend.Rotation(i, fields.number(i));
                } else if (fields.isFloating(i) && fields.quaternionOf(i) < 0) {
                    blends[i] = new Blend.Linear(i, fields.number(i));
                }
            }
        }

        /** Angles in radians, which turn the short way. */
        public Builder<T> radians(String... names) {
            return angles(2 * Math.PI, names);
        }

        /** Angles in degrees, which turn the short way. */
        public Builder<T> degrees(String... names) {
            return angles(360, names);
        }

        private Builder<T> angles(double turn, String[] names) {
            for (int column : fields.named(names)) {
                set(column, new Blend.Angle(column, fields.number(column), turn));
            }
            return this;
        }

        /** Whole numbers that blend, rounded. Others do not, because most are ids, counts and flags. */
        public Builder<T> linear(String... names) {
            for (int column : fields.named(names)) {
                set(column, new Blend.Linear(column, fields.number(column)));
            }
            return this;
        }

        /** Floating-point fields that do not blend. */
        public Builder<T> stepwise(String... names) {
            for (int column : fields.named(names)) {
                set(column, null);
            }
            return this;
        }

        private void set(int column, @Nullable Blend blend) {
            int quaternion = fields.quaternionOf(column);
            if (quaternion >= 0 && blends[quaternion] instanceof Blend.Rotation) {
                blends[quaternion] = null;
            }
            blends[column] = blend;
        }

        /** Nothing blends into a tick on which one of these fields changed, such as a room or a count of teleports. */
        public Builder<T> teleportOnChange(String... names) {
            for (int column : fields.named(names)) {
                teleports.add((earlier, at, later) -> earlier[at + column] != later[column]);
            }
            return this;
        }

        /** Nothing blends into a tick on which the point that these fields make up moved further than this. */
        public Builder<T> teleportBeyond(double distance, String... names) {
            Arguments.notNegative("The distance", distance);
            int[] columns = fields.named(names);
            Primitive[] types = Arrays.stream(columns).mapToObj(fields::number).toArray(Primitive[]::new);
            teleports.add((earlier, at, later) -> {
                double squared = 0;
                for (int i = 0; i < columns.length; i++) {
                    double change =
                            Blend.read(types[i], later[columns[i]]) - Blend.read(types[i], earlier[at + columns[i]]);
                    squared += change * change;
                }
                return squared > distance * distance;
            });
            return this;
        }

        /** The sampler. Keep it, so that it can reuse the small values of the object that it fills. */
        public Sampler<T> build() {
            return new Sampler<>(this);
        }
    }
}
