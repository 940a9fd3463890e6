package dev.offstage.kinematic.window.sound;

import com.badlogic.gdx.Audio;
import com.badlogic.gdx.audio.Sound;
import com.badlogic.gdx.files.FileHandleStream;
import com.badlogic.gdx.utils.Disposable;
import dev.offstage.history.playback.Event;
import dev.offstage.history.playback.Playhead;
import dev.offstage.kinematic.factory.Happening;
import dev.offstage.kinematic.window.play.Session;
import java.io.InputStream;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

/** Plays the focused room's events as the playhead crosses them: reversed going back, and pitched by its speed. */
public final class Sounds implements Disposable {
    private static final Map<Happening, Tone> TONES = Map.of(
            Happening.LAUNCHED, new Tone(150, 300, 0.07, 0.15),
            Happening.DELIVERED, new Tone(523, 523, 0.22, 0),
            Happening.SPLATTED, new Tone(130, 50, 0.13, 0.6),
            Happening.TELEPORTED, new Tone(300, 900, 0.16, 0.05));

    /** A pentatonic scale, so that any two resources sound well together. */
    private static final float[] PITCHES = {1, 9 / 8f, 5 / 4f, 3 / 2f, 5 / 3f};

    private static final float VOLUME = 0.1f;

    private final Playhead playhead;
    private final Map<Happening, Sound> forwards = new EnumMap<>(Happening.class);
    private final Map<Happening, Sound> backwards = new EnumMap<>(Happening.class);
    private final Set<Happening> heard = EnumSet.noneOf(Happening.class);
    private boolean muted;

    /** With no audio device, libGDX gives sounds that do nothing. */
    public Sounds(Audio audio, Session session) {
        playhead = session.transport().playhead();
        TONES.forEach((what, tone) -> {
            forwards.put(what, load(audio, tone, true));
            backwards.put(what, load(audio, tone, false));
        });
        session.game().logbook().happenings().listen(playhead, room -> room == session.room(), this::play);
    }

    /** Each kind sounds once a frame at most, so that a busy room does not roar. */
    public void nextFrame() {
        heard.clear();
    }

    public boolean isMuted() {
        return muted;
    }

    public void toggleMute() {
        muted = !muted;
    }

    @Override
    public void dispose() {
        forwards.values().forEach(Sound::dispose);
        backwards.values().forEach(Sound::dispose);
    }

    private void play(Event<Happening> event, boolean forward) {
        Sound sound = (forward ? forwards : backwards).get(event.kind());
        if (sound != null && !muted && heard.add(event.kind())) {
            double speed = playhead.velocity() == 0 ? 1 : Math.abs(playhead.velocity());
            float bend = (float) Math.max(0.5, Math.min(1.6, Math.cbrt(speed)));
            sound.play(VOLUME, PITCHES[event.value() % PITCHES.length] * bend, 0);
        }
    }

    private static Sound load(Audio audio, Tone tone, boolean forward) {
        return audio.newSound(new FileHandleStream("tone.wav") {
            @Override
            public InputStream read() {
                return tone.wav(forward);
            }
        });
    }
}
