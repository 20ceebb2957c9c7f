from kubedns.manager.main import main

main(prog_name="dnsmanager")
