package dev.parallax.collectors.kubernetes;

import com.google.common.net.InetAddresses;
import dev.parallax.core.dns.Name;
import java.net.Socket;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.List;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedTrustManager;
import javax.net.ssl.X509TrustManager;

/** Trusts a certificate for a kubeconfig's tls-server-name in place of the server's host, which fabric8 cannot. */
final class ServerNameTrust extends X509ExtendedTrustManager {
    /** The kinds of subject alternative name in RFC 5280, section 4.2.1.6. */
    private static final int DNS_NAME = 2;

    private static final int IP_ADDRESS = 7;

    private final X509TrustManager authorities;
    private final String serverName;

    ServerNameTrust(X509TrustManager authorities, String serverName) {
        this.authorities = authorities;
        this.serverName = serverName;
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        // Without a connection to look at, this checks the chain and no name.
        authorities.checkServerTrusted(chain, authType);
        Collection<List<?>> names = chain[0].getSubjectAlternativeNames();
        if (names == null || names.stream().noneMatch(this::isServerName)) {
            throw new CertificateException("its certificate is not for the tls-server-name " + serverName);
        }
    }

    private boolean isServerName(List<?> alternative) {
        String value = alternative.get(1).toString();
        if (InetAddresses.isInetAddress(serverName)) {
            return alternative.get(0).equals(IP_ADDRESS)
                    && InetAddresses.isInetAddress(value)
                    && InetAddresses.forString(value).equals(InetAddresses.forString(serverName));
        }
        Name wanted = Name.of(serverName);
        return alternative.get(0).equals(DNS_NAME)
                && (Name.of(value).equals(wanted)
                        || (!wanted.isSingleLabel()
                                && Name.of(value).equals(Name.of("*").under(wanted.parent()))));
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        checkServerTrusted(chain, authType);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
            throws CertificateException {
        checkServerTrusted(chain, authType);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        authorities.checkClientTrusted(chain, authType);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        checkClientTrusted(chain, authType);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
            throws CertificateException {
        checkClientTrusted(chain, authType);
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return authorities.getAcceptedIssuers();
    }
}
