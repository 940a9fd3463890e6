package example

import com.artemis.World
import dev.offstage.core.Simulation
import dev.offstage.history.Timeline
import dev.offstage.history.check.Audit
import dev.offstage.history.save.Saves
import java.nio.file.Path
import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Test
import org.junit.jupiter.api.io.TempDir

class BazaarTest {
    private fun World.stallId() = getSystem(Simulation::class.java).entity(1)

    /** What each of so many days leaves behind. */
    private fun World.play(days: Int) = List(days) {
        process()
        getSystem(Timeline::class.java).record()
        with(getMapper(Stall::class.java)[stallId()]) {
            listOf(Till.coins, Till.sold, customers, mood, wares, queue, cost(1), kind == Stall::class).toString()
        }
    }

    @Test
    fun `a stall that is brought back trades as it did`() {
        for (day in 1..6) {
            val world = bazaar()
            val timeline = world.getSystem(Timeline::class.java)
            world.play(day)
            val future = world.play(6)
            world.delete(world.stallId())
            timeline.record()
            timeline.seek(day.toLong())
            assertEquals(future, world.play(6))
        }
    }

    @Test
    fun `a save needs no configuration, before or after its lazy value is made`(@TempDir folder: Path) {
        val saves = Saves.builder("bazaar").build()
        for (day in 1..6) {
            val world = bazaar()
            world.play(day)
            saves.save(world, folder.resolve("a.sav"))
            val future = world.play(6)
            val other = bazaar()
            assertEquals(emptyList<String>(), saves.load(other, folder.resolve("a.sav")).notes())
            assertEquals(future, other.play(6))
        }
    }

    @Test
    fun `the audit sees an object and a top-level variable`() {
        val world = bazaar { it.trackSystems() }
        world.play(1)
        val audit = Audit.start(world)
        world.play(5)
        assertEquals(listOf("BazaarKt.customers", "Till.coins", "Till.sold"), audit.problems().map { it.path() })
    }
}
