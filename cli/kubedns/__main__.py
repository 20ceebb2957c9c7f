from kubedns.main import main

main(prog_name="kubedns")
