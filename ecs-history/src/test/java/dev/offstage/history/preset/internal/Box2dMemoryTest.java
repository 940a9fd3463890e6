package dev.offstage.history.preset.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.physics.box2d.Box2D;
import com.badlogic.gdx.physics.box2d.PolygonShape;
import com.badlogic.gdx.physics.box2d.Shape;
import org.junit.jupiter.api.Test;

class Box2dMemoryTest {
    @Test
    void anyOtherLayoutOfAPolygonIsNoticedBeforeAWrite() {
        Box2D.init();
        PolygonShape box = new PolygonShape();
        long address = Box2dMemory.addressOf(Shape.class).getBits(box);

        assertThat(Box2dMemory.isLaidOut(box, address, 8)).isTrue();
        assertThat(Box2dMemory.isLaidOut(box, address, 6)).isFalse();
        assertThat(Box2dMemory.isLaidOut(box, address + Float.BYTES, 8)).isFalse();
        box.dispose();
    }
}
