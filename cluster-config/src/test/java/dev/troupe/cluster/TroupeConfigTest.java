package dev.troupe.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.ConfigFactory;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated
class TroupeConfigTest {
    @Test
    void givenSettingsWinOverTheApplications() {
        Settings settings =
                TroupeConfig.settings(Settings.DEFAULTS.with("troupe.threads", "3"), ConfigFactory.parseString("""
                        troupe { threads = 7, cache.size = 2k, node.seeds = ["a:1", "b:2"], internal.repeat-after = 5s }
                        """));

        assertThat(settings.get(Setting.THREADS)).isEqualTo(3);
        assertThat(settings.get(Setting.CACHE_SIZE)).isEqualTo(2048);
        assertThat(settings.get(Setting.NODE_SEEDS)).isEqualTo("a:1,b:2");
    }

    @Test
    void aMisspeltSystemPropertyIsAnError() {
        System.setProperty("troupe.treads", "2");
        ConfigFactory.invalidateCaches();
        try {
            assertThatThrownBy(() -> TroupeConfig.settings(Settings.DEFAULTS))
                    .hasMessageContainingAll("UNKNOWN_SETTING", "troupe.treads", "troupe.threads");
        } finally {
            System.clearProperty("troupe.treads");
            ConfigFactory.invalidateCaches();
        }
    }

    @Test
    void theReferenceFileHoldsOnlyInternalKeys() {
        assertThat(ConfigFactory.parseURL(TroupeConfig.class.getResource("/reference.conf"))
                        .entrySet())
                .isNotEmpty()
                .allMatch(entry -> entry.getKey().startsWith("troupe.internal."));
    }
}
