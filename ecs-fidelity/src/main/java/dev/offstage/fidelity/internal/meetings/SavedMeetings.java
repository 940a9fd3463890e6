package dev.offstage.fidelity.internal.meetings;

import static java.util.stream.Collectors.toList;

import dev.offstage.core.internal.types.CodedNames;
import dev.offstage.core.internal.types.SavedNames;
import dev.offstage.core.internal.types.SharedObjects;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;

/** Keeps the pairs in a save together when their meeting is renamed, and parts those whose meeting is gone. */
public final class SavedMeetings implements CodedNames {
    /** Each meeting is shared under this and its name. */
    private static final String KEY = "meeting:";

    private final SharedObjects shared;

    public SavedMeetings(SharedObjects shared) {
        this.shared = shared;
    }

    @Override
    public String sort() {
        return "meeting";
    }

    @Override
    public List<String> names() {
        return shared.instanceKeys().stream()
                .filter(key -> key.startsWith(KEY))
                .map(key -> key.substring(KEY.length()))
                .collect(toList());
    }

    @Override
    public long codeOf(String name) {
        return MeetingRule.codeOf(name);
    }

    @Override
    public List<String> holders() {
        return List.of(SavedNames.of(Company.class));
    }

    @Override
    public void update(Save save) {
        for (Fields company : save.objects(Company.class)) {
            LongArrayList seconds = company.get("seconds", LongArrayList.class);
            long[] updated = seconds.longStream()
                    .filter(second -> save.code(second % MeetingRule.CODES) >= 0)
                    .map(second -> second - second % MeetingRule.CODES + save.code(second % MeetingRule.CODES))
                    .sorted()
                    .distinct()
                    .toArray();
            seconds.size(updated.length);
            seconds.setElements(updated);
        }
    }
}
