package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Entity;
import com.artemis.World;
import com.artemis.managers.PlayerManager;
import com.artemis.managers.TeamManager;
import com.artemis.managers.UuidEntityManager;
import dev.offstage.history.save.Saves;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManagersTest {
    private static Game newGame() {
        return new Game(new PlayerManager(), new TeamManager(), new UuidEntityManager());
    }

    @Test
    void playersTeamsAndUuidsRewindAndAreSaved(@TempDir Path folder) {
        Game game = newGame();
        PlayerManager players = game.world.getSystem(PlayerManager.class);
        TeamManager teams = game.world.getSystem(TeamManager.class);
        Entity first = game.world.createEntity();
        Entity second = game.world.createEntity();
        players.setPlayer(second, "red");
        players.setPlayer(first, "red");
        teams.setTeam("red", "north");
        UUID uuid = game.world.getSystem(UuidEntityManager.class).getUuid(second);
        game.tick();
        Saves saves = Saves.builder("managers").build();
        saves.save(game.world, folder.resolve("a.sav"));
        second.deleteFromWorld();
        players.setPlayer(first, "blue");
        teams.setTeam("red", "south");
        game.tick();

        game.timeline.seek(1);
        Game loaded = newGame();
        saves.load(loaded.world, folder.resolve("a.sav"));
        for (World world : List.of(game.world, loaded.world)) {
            PlayerManager restored = world.getSystem(PlayerManager.class);
            assertThat(restored.getEntitiesOfPlayer("red"))
                    .containsExactly(world.getEntity(second.getId()), world.getEntity(first.getId()));
            assertThat(restored.getEntitiesOfPlayer("blue")).isEmpty();
            assertThat(restored.getPlayer(world.getEntity(first.getId()))).isEqualTo("red");
            assertThat(world.getSystem(TeamManager.class).getTeam("red")).isEqualTo("north");
            assertThat(world.getSystem(TeamManager.class).getPlayers("north")).containsExactly("red");
            assertThat(world.getSystem(UuidEntityManager.class).getEntity(uuid))
                    .isSameAs(world.getEntity(second.getId()));
        }
        assertThat(loaded.simulation.digest()).isEqualTo(game.simulation.digest());
    }
}
