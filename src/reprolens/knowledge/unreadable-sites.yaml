# Sites that are often linked for an artifact, and that no provider reads. `paths` narrows an entry by a pattern.
Google Drive:
  hosts: drive.google.com docs.google.com colab.research.google.com
  remedy: &download Download the files in a browser, and name the folder or archive.
Dropbox: {hosts: dropbox.com, remedy: *download}
OneDrive or SharePoint: {hosts: 1drv.ms onedrive.live.com sharepoint.com, remedy: *download}
Box: {hosts: box.com, remedy: *download}
MEGA: {hosts: mega.nz, remedy: *download}
Baidu Netdisk: {hosts: pan.baidu.com, remedy: *download}
Mendeley Data: {hosts: data.mendeley.com, remedy: *download}
openICPSR:
  hosts: openicpsr.org icpsr.umich.edu
  remedy: &login Log in there, download the files, and name the folder or archive.
Kaggle: {hosts: kaggle.com, remedy: *login}
IEEE DataPort: {hosts: ieee-dataport.org, remedy: *login}
a Code Ocean page:
  hosts: codeocean.com
  paths: /capsule/\d+(/tree|/?$)
  remedy: Export the capsule there and name the archive, or name the capsule's git URL.
Docker Hub:
  hosts: hub.docker.com
  remedy: Name the repository from which the image was built, or copy the files out of the image.
a paper's page:
  hosts: arxiv.org openreview.net dl.acm.org ieeexplore.ieee.org aclanthology.org
  remedy: Name the artifact that it links to, or download its supplement. A PDF goes to `reprolens paper`.
