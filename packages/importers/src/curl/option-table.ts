/** One of curl's options, and what becomes of it. */
export interface CurlOption {
  /** Its long name, without dashes. */
  name: string;
  takesValue: boolean;
  /** Why it is refused, and what to do: the rest of a sentence that begins with the option. */
  refusal?: string;
  /** Why it is left out. */
  note?: string;
}

/** Names end in `=` when they take a value, and begin with `x/` when they have a letter. */
const groups: (Pick<CurlOption, 'refusal' | 'note'> & { names: string })[] = [
  {
    // Honoured. Replies are decompressed with or without --compressed.
    names: `d/data= data-ascii= data-binary= data-raw= data-urlencode= json= G/get url-query= F/form= form-string=
      u/user= basic oauth2-bearer= b/cookie= A/user-agent= e/referer= r/range= I/head X/request= H/header= url=
      T/upload-file= L/location follow m/max-time= g/globoff path-as-is proto-default= compressed`,
  },
  {
    names: `s/silent S/show-error v/verbose i/include show-headers o/output= O/remote-name remote-name-all
      J/remote-header-name R/remote-time output-dir= out-null create-dirs create-file-mode= clobber skip-existing
      remove-on-error xattr D/dump-header= w/write-out= stderr= styled-output #/progress-bar progress-meter buffer
      N/no-buffer trace= trace-ascii= trace-time trace-ids trace-config= libcurl= f/fail fail-early fail-with-body
      q/disable c/cookie-jar= j/junk-session-cookies etag-save= keepalive keepalive-time= keepalive-cnt= tcp-nodelay
      tcp-fastopen mptcp ip-tos= vlan-priority= happy-eyeballs-timeout-ms= expect100-timeout= Z/parallel
      parallel-immediate parallel-max= parallel-max-host= rate= alpn npn sessionid ssl-sessions= false-start
      tls-earlydata egd-file= random-file= noproxy= suppress-connect-headers raw ca-native`,
    note: "curl's output, files and tuning are no part of the request",
  },
  { names: 'k/insecure ssl-no-revoke ssl-revoke-best-effort ssl-allow-beast', note: 'certificates are still checked' },
  {
    names: 'retry= retry-all-errors retry-connrefused retry-delay= retry-max-time=',
    note: 'Bridle decides when a call is safe to repeat',
  },
  {
    names: 'connect-timeout= limit-rate= max-filesize= max-redirs= Y/speed-limit= y/speed-time= proto= proto-redir=',
    note: "Bridle's own limits apply",
  },
  {
    names: `0/http1.0 http1.1 http2 http3 http0.9 4/ipv4 6/ipv6 1/tlsv1 tlsv1.0 tlsv1.1 tlsv1.2 tlsv1.3 ssl ssl-reqd
      ftp-ssl ftp-ssl-reqd`,
    note: 'Bridle chooses the versions of HTTP, TLS and IP',
  },
  {
    names: `x/proxy= preproxy= proxy1.0= p/proxytunnel U/proxy-user= proxy-anyauth proxy-basic proxy-ca-native
      proxy-cacert= proxy-capath= proxy-cert= proxy-cert-type= proxy-ciphers= proxy-crlfile= proxy-digest proxy-header=
      proxy-http2 proxy-insecure proxy-key= proxy-key-type= proxy-negotiate proxy-ntlm proxy-pass= proxy-pinnedpubkey=
      proxy-service-name= proxy-ssl-allow-beast proxy-ssl-auto-client-cert proxy-tls13-ciphers= proxy-tlsauthtype=
      proxy-tlspassword= proxy-tlsuser= proxy-tlsv1 socks4= socks4a= socks5= socks5-basic socks5-gssapi
      socks5-gssapi-nec socks5-gssapi-service= socks5-hostname= haproxy-protocol haproxy-clientip=`,
    refusal: 'is for a proxy, which a tool cannot choose. Remove it if the API can be reached directly',
  },
  {
    names: `cacert= capath= E/cert= cert-status cert-type= key= key-type= pass= pinnedpubkey= crlfile= engine= ciphers=
      curves= sigalgs= tls13-ciphers= tls-max= 2/sslv2 3/sslv3 ssl-auto-client-cert ech= tlsauthtype= tlspassword= tlsuser=`,
    refusal: 'sets certificates or TLS details, which a tool cannot. Remove it if the API works without',
  },
  {
    names: `resolve= connect-to= unix-socket= abstract-unix-socket= interface= local-port= dns-interface= dns-ipv4-addr=
      dns-ipv6-addr= dns-servers= doh-url= doh-cert-status doh-insecure alt-svc= hsts= ipfs-gateway= request-target=`,
    refusal: "changes where the request goes. Remove it, and put the API's real address in the URL",
  },
  {
    names: 'digest ntlm ntlm-wb negotiate anyauth aws-sigv4= krb= krb4= delegation= service-name=',
    refusal: 'is a way of signing in that Bridle does not have. Use Basic (-u), a token or an API key',
  },
  {
    names: 'n/netrc netrc-file= netrc-optional K/config= etag-compare=',
    refusal: 'reads a file, which Bridle cannot see. Put its values in the command',
  },
  { names: 'z/time-cond= C/continue-at=', refusal: 'makes a header from a date or a file. Write that header with -H' },
  { names: ':/next', refusal: 'starts a second request. Import one at a time' },
  { names: 'variable=', refusal: "uses curl's own variables. Put their values in the command" },
  { names: 'location-trusted', refusal: 'sends credentials on to other hosts, which Bridle never does. Use -L' },
  {
    names: `post301 post302 post303 crlf form-escape tr-encoding ignore-content-length http2-prior-knowledge http3-only
      metalink disallow-username-in-url`,
    refusal: 'changes the exchange in a way that Bridle cannot. Remove it if the API works without',
  },
  {
    names: `a/append B/use-ascii l/list-only P/ftp-port= Q/quote= t/telnet-option= compressed-ssh disable-eprt disable-epsv
      eprt epsv ftp-account= ftp-alternative-to-user= ftp-create-dirs ftp-method= ftp-pasv ftp-pret ftp-skip-pasv-ip
      ftp-ssl-ccc ftp-ssl-ccc-mode= ftp-ssl-control hostpubmd5= hostpubsha256= knownhosts= pubkey= login-options=
      mail-auth= mail-from= mail-rcpt= mail-rcpt-allowfails sasl-authzid= sasl-ir tftp-blksize= tftp-no-options upload-flags=`,
    refusal: 'is for a protocol other than HTTP. Remove it',
  },
  { names: 'h/help M/manual V/version dump-ca-embed', refusal: 'makes curl print text and send nothing. Remove it' },
];

function bySpelling(): Map<string, CurlOption> {
  const options = new Map<string, CurlOption>();
  for (const { names, ...fate } of groups) {
    for (const entry of names.split(/\s+/)) {
      const option = { name: entry.replace(/^.\/|=$/g, ''), takesValue: entry.endsWith('='), ...fate };
      options.set(`--${option.name}`, option);
      if (entry[1] === '/') options.set(`-${entry[0]}`, option);
    }
  }
  return options;
}

/** Every option of curl, under `--name` and under `-x`. */
export const curlOptions: ReadonlyMap<string, CurlOption> = bySpelling();
