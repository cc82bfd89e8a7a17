package dev.troupe.runtime.gateway;

import com.sun.net.httpserver.HttpExchange;
import dev.troupe.profile.Page;
import dev.troupe.text.Html;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Lets a browser show the token once, in a form. It gets a cookie that is good on this node alone, and is not the token. Thread-safe. */
final class BrowserLogins {
    static final String LOGIN = "/login";
    static final String LOGOUT = "/logout";

    private static final Duration LIFETIME = Duration.ofHours(12);
    private static final int MOST_LOGINS = 1024;
    private static final int MOST_FORM_BYTES = 4096;
    private static final int SECRET_BYTES = 32;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Token token;

    /** Cookies ignore ports, so each node of a host needs a name of its own. */
    private final String name;

    /** When each ends, the oldest first. */
    private final LinkedHashMap<String, Instant> logins = new LinkedHashMap<>();

    BrowserLogins(Token token, int port) {
        this.token = token;
        name = "troupe-" + port + "=";
    }

    static boolean wantsPage(HttpExchange exchange) {
        return Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst("Accept"), "")
                .contains("text/html");
    }

    static void sendForm(HttpExchange exchange, String problem) throws IOException {
        HttpRoutes.sendPage(exchange, 401, Page.of("Log in", Html.EMPTY, Html.EMPTY, Html.of("""
<section class="login"><h1>Log in</h1><form method="post" action="{}">
<label for="token" class="faint">The cluster's token is in the file <code>token</code> of a node's credentials folder.</label>
<input id="token" name="token" type="password" placeholder="Token" required autofocus>
<button>Log in</button></form><p class="failure">{}</p></section>""", LOGIN, problem)));
    }

    /** A browser names the origin of every request that changes something, and the cookie counts for no such request without one. */
    synchronized boolean admits(HttpExchange exchange, boolean reading) {
        return (reading || exchange.getRequestHeaders().containsKey("Origin"))
                && cookies(exchange)
                        .anyMatch(cookie ->
                                logins.getOrDefault(cookie, Instant.MIN).isAfter(Instant.now()));
    }

    void logIn(HttpExchange exchange) throws IOException {
        if (!token.matches(offer(exchange).getBytes(StandardCharsets.UTF_8))) {
            sendForm(exchange, "That is not this cluster's token.");
            return;
        }
        byte[] secret = new byte[SECRET_BYTES];
        RANDOM.nextBytes(secret);
        String cookie = HexFormat.of().formatHex(secret);
        synchronized (this) {
            logins.put(cookie, Instant.now().plus(LIFETIME));
            if (logins.size() > MOST_LOGINS) {
                logins.pollFirstEntry();
            }
        }
        sendCookie(exchange, cookie, LIFETIME);
    }

    void logOut(HttpExchange exchange) throws IOException {
        synchronized (this) {
            cookies(exchange).forEach(logins::remove);
        }
        sendCookie(exchange, "", Duration.ZERO);
    }

    private static String offer(HttpExchange exchange) throws IOException {
        String form = new String(exchange.getRequestBody().readNBytes(MOST_FORM_BYTES), StandardCharsets.UTF_8);
        try {
            return URLDecoder.decode(form.replaceFirst("^token=", ""), StandardCharsets.UTF_8)
                    .strip();
        } catch (IllegalArgumentException _) {
            return "";
        }
    }

    private void sendCookie(HttpExchange exchange, String value, Duration lifetime) throws IOException {
        // TLS ends before this server, so only the browser knows whether it is in use.
        boolean tls = Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst("Origin"), "")
                .startsWith("https:");
        exchange.getResponseHeaders()
                .set(
                        "Set-Cookie",
                        name + value + "; Path=/; Max-Age=" + lifetime.toSeconds() + "; HttpOnly; SameSite=Strict"
                                + (tls ? "; Secure" : ""));
        HttpRoutes.redirect(exchange, "/");
    }

    private Stream<String> cookies(HttpExchange exchange) {
        return exchange.getRequestHeaders().getOrDefault("Cookie", List.of()).stream()
                .flatMap(header -> Arrays.stream(header.split(";", -1)))
                .map(String::strip)
                .filter(cookie -> cookie.startsWith(name))
                .map(cookie -> cookie.substring(name.length()));
    }
}
