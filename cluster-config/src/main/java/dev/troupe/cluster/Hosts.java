package dev.troupe.cluster;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;

/** The hosts that settings and addresses name. */
public final class Hosts {
    private Hosts() {}

    /** The address of {@code host}, which comes from {@code place}. */
    public static InetAddress resolve(String host, String place) {
        try {
            return InetAddress.getByName(host);
        } catch (UnknownHostException e) {
            throw new TroupeException(
                    ErrorCode.INVALID_SETTING_VALUE,
                    "The host '%s' in %s is unknown.".formatted(host, place),
                    Origin.UNKNOWN,
                    e);
        }
    }

    /** The address by which others reach a standalone node. */
    public static InetAddress advertised(Settings settings) {
        String host = settings.get(Setting.NODE_HOST);
        InetAddress address = resolve(host, Setting.NODE_HOST.key());
        if (address.isAnyLocalAddress()) {
            throw new TroupeException(
                    ErrorCode.INVALID_SETTING_VALUE,
                    "%s must be the one address by which others reach this node. To listen on all of them, put '%s' in %s."
                            .formatted(Setting.NODE_HOST.key(), host, Setting.NODE_BIND.key()));
        }
        return address;
    }

    /** The address at which a standalone node listens. */
    public static InetAddress bound(Settings settings) {
        String host = settings.get(Setting.NODE_BIND);
        return host.isEmpty() ? advertised(settings) : resolve(host, Setting.NODE_BIND.key());
    }

    /** The one spelling of a host in a URI. Akka drops messages to a node that is called by another of its names. */
    public static String spell(InetAddress address) {
        return address instanceof Inet6Address ? "[" + address.getHostAddress() + "]" : address.getHostAddress();
    }
}
