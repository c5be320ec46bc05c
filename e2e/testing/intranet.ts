/** A made-up name for the tests' own loopback servers. Under it, they are not a secure context. */
export const INTRANET = 'intranet.test';

export const INTRANET_RULE = `--host-resolver-rules=MAP ${INTRANET} 127.0.0.1`;
