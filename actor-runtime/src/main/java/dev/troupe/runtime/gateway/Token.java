package dev.troupe.runtime.gateway;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;

/** The gateway's secret. It can be compared with, and never shown. */
final class Token {
    private final byte[] secret;

    Token(String secret) {
        this.secret = secret.getBytes(StandardCharsets.UTF_8);
    }

    /** Its time depends only on the length of the offer, which the client knows. */
    boolean matches(byte[] offered) {
        return MessageDigest.isEqual(offered, secret);
    }
}
