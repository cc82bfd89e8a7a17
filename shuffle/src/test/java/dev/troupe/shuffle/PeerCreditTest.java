package dev.troupe.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PeerCreditTest {
    @Test
    void requestsTakeTurnsWithinTheCredit() {
        PeerCredit<String> credit = new PeerCredit<>(250, 100);
        List.of("a", "b", "c", "d", "a").forEach(credit::ask);
        assertThat(credit.grant()).containsExactly("a", "b");
        assertThat(credit.grant()).isEmpty();

        credit.release("a");
        credit.release("a");
        credit.ask("a");
        assertThat(credit.grant()).containsExactly("c");

        List.of("b", "c", "d").forEach(credit::release);
        assertThat(credit.grant()).containsExactly("a");
    }

    @Test
    void aRequestLargerThanTheCreditStillGoes() {
        PeerCredit<String> credit = new PeerCredit<>(10, 100);
        credit.ask("a");

        assertThat(credit.grant()).containsExactly("a");
    }
}
